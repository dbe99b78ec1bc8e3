// The message page's form. What is approved is the text that the reviewer had before them (G8), and
// whatever goes wrong, that text comes back to them.
#include <algorithm>
#include <array>

#include "approval/web/pages.h"
#include "base/crypto.h"
#include "base/escape.h"
#include "base/text.h"

namespace mailcell::approval::web {
namespace {

enum class Verb {
  kSave,
  kQuote,
  kSign,
  kApprove,
  kReject,
  kRetry,
  kRepeat,
  kConfirm,
  kRedraft,
  kRecategorise,
  kPropose,
  kRequester,
  kClose,
  kReopen,
  kPick
};
constexpr auto NamesOf(Verb) {
  return std::array{"save",    "quote",     "sign",    "approve", "reject",
                    "retry",   "repeat",    "confirm", "redraft", "recategorise",
                    "propose", "requester", "close",   "reopen",  "pick"};
}

constexpr std::array<std::pair<Verb, const char*>, 13> kReceipts{{
    {Verb::kSave, "Saved."},
    {Verb::kApprove, "Approved."},
    {Verb::kReject, "Rejected."},
    {Verb::kRetry, "It will be tried again."},
    {Verb::kRepeat, "It will be done again."},
    {Verb::kConfirm, "Confirmed."},
    {Verb::kRedraft, "A new draft is on its way."},
    {Verb::kRecategorise, "The category is corrected."},
    {Verb::kPropose, "The action passed its checks, and waits for approval."},
    {Verb::kRequester, "The requester is changed."},
    {Verb::kClose, "Closed without a reply."},
    {Verb::kReopen, "Reopened."},
    {Verb::kPick, "Picked. Read it, and then approve."},
}};

class Decision {
 public:
  Decision(const RequestContext& context, storage::Ticket message, Verb verb, std::string object)
      : context_(&context),
        form_(&context.form),
        store_(&context.desk->store()),
        actor_(context.account->actor()),
        message_(std::move(message)),
        verb_(verb),
        object_(std::move(object)) {
    const std::string text = WithoutSpelling(WithUnixLineEnds(form_->Text("body")));
    if (form_->Has("body") && DigestOfDraft(text) != form_->Text("base")) unsaved_ = text;
    for (Form::Field& file : form_->All("attach")) {
      if (file.filename.empty()) continue;
      edit_.attach.push_back({.name = std::move(file.filename), .content = std::move(file.value)});
    }
    for (const Form::Field& name : form_->All("detach")) {
      edit_.detach.push_back(Form::FromQuery("name=" + name.value).Text("name"));
    }
    edit_.follow_up = form_->Has("follow_up");
  }

  Result<Response> Run() {
    Status status = CheckSeen();
    if (status.ok() && (verb_ == Verb::kQuote || verb_ == Verb::kSign)) {
      return Show(200, {},
                  verb_ == Verb::kQuote ? WithQuote(message_, Text())
                                        : context_->desk->Signed(message_, Text()));
    }
    if (status.ok()) status = Apply();
    if (!status.ok()) {
      return Show(StatusFor(status.error()),
                  Banner(Tone::kBad, All({Explain(status.error()),
                                          If(unsaved_.has_value(), " Your text is kept below.")})),
                  unsaved_);
    }
    const Form place = context_->Place().With("done", Name(verb_));
    return Redirect(IsDealtWith() ? place.With("from", message_.id).Url("/next")
                                  : place.Url(MessagePath(message_.id)));
  }

 private:
  Result<Response> Show(unsigned status, Html banner, std::optional<std::string> text) const {
    if (!edit_.attach.empty())
      banner += Banner(Tone::kCaution, "Choose the files to attach again.");
    return MessagePage(*context_, message_.id, {status, std::move(banner), std::move(text)});
  }

  // The store compares revisions again, within its transaction.
  Status CheckSeen() const {
    if (form_->Number("revision", -1) != message_.revision) {
      return Fail(Code::kConflict,
                  "this message changed while you had it open, so nothing was done. It is now at "
                  "revision {}; read it again",
                  message_.revision);
    }
    if (!message_.newer_id.empty() && form_->Text("newer") != message_.newer_id) {
      return Fail(Code::kConflict,
                  "the customer wrote again while you had this open, so nothing was done");
    }
    return {};
  }

  std::string Text() const {
    return unsaved_.value_or(message_.reply && !edit_.follow_up ? message_.reply->body : "");
  }

  bool HasChanges() const { return unsaved_ || !edit_.attach.empty() || !edit_.detach.empty(); }

  Status Take(Result<storage::Ticket> changed) {
    RETURN_IF_ERROR(changed);
    message_ = *std::move(changed);
    return {};
  }

  Status Save() {
    edit_.body = Text();
    RETURN_IF_ERROR(Take(context_->desk->Edit(message_.id, message_.revision, edit_, actor_)));
    unsaved_.reset();
    edit_ = {};
    return {};
  }

  // For steps that are not about the reply: the writing so far is not thrown away.
  Status KeepChanges() { return HasChanges() && !Trim(Text()).empty() ? Save() : Status(); }

  Status Apply() {
    const Desk& desk = *context_->desk;
    const std::string id = message_.id;
    switch (verb_) {
      case Verb::kApprove:
        return Approve();
      case Verb::kRetry:
      case Verb::kRepeat:
        if (HasChanges()) {
          return Fail(Code::kConflict,
                      "trying again would use the old text; save yours and approve it");
        }
        return Take(store_->queue().Retry(id,
                                          verb_ == Verb::kRepeat
                                              ? storage::Queue::IfUnknown::kSendAgain
                                              : storage::Queue::IfUnknown::kRefuse,
                                          actor_, object_));
      case Verb::kConfirm:
        return Take(store_->queue().Confirm(id, actor_, object_));
      case Verb::kReopen:
        return HasChanges() ? Save() : Take(store_->queue().Reopen(id, actor_));
      case Verb::kReject:
        return Reject();
      case Verb::kClose:
        RETURN_IF_ERROR(KeepChanges());
        return Take(store_->queue().Close(id, message_.revision, context_->Reason(), actor_));
      case Verb::kRedraft:
        RETURN_IF_ERROR(KeepChanges());
        return Take(desk.Redraft(id, message_.revision, form_->Text("hint"), actor_));
      case Verb::kRecategorise:
        RETURN_IF_ERROR(KeepChanges());
        return Take(desk.Recategorise(id, form_->Text("category"), actor_));
      case Verb::kPropose:
        RETURN_IF_ERROR(KeepChanges());
        return Take(desk.Propose(id, message_.revision, ProposedCall(), actor_));
      case Verb::kPick:
        if (HasChanges())
          return Fail(Code::kConflict,
                      "picking another alternative would drop your text; undo your changes first");
        return Take(
            store_->queue().Pick(id, message_.revision, ParseInteger(object_).value_or(0), actor_));
      case Verb::kRequester:
        return Take(desk.NameRequester(id, message_.revision, form_->Text("requester"), actor_));
      default:
        return Save();
    }
  }

  // With no object it is the reply.
  Status Approve() {
    const std::string override_reason = context_->Reason("override-" + object_);
    std::string proposal = object_.empty() ? "reply" : object_;
    if (HasChanges()) {
      const storage::Ticket before = message_;
      RETURN_IF_ERROR(Save());
      RETURN_IF_ERROR(CheckNoNewWarning(before));
      // That can have happened since the page was drawn, and under the same revision.
      if (const storage::Proposal* dropped = storage::FirstAbandoned(before.actions)) {
        return Fail(Code::kConflict,
                    "your text is saved but not approved: the {} is {}, and will not happen. Read "
                    "the reply, and approve again",
                    dropped->name(), Name(dropped->state));
      }
      // Saving proposes the actions anew, under other ids.
      const auto old = std::ranges::find(before.actions, object_, &storage::Proposal::id);
      for (const storage::Proposal& action : message_.actions) {
        if (old != before.actions.end() && action.action == old->action) proposal = action.id;
      }
    }
    return Take(
        store_->queue().Approve(message_.id, message_.revision, actor_, proposal, override_reason));
  }

  Status CheckNoNewWarning(const storage::Ticket& before) const {
    ASSIGN_OR_RETURN(const storage::Ticket after, context_->Open(message_.id));
    for (const storage::Warning& warning : after.warnings) {
      if (std::ranges::count(before.warnings, warning.text, &storage::Warning::text) > 0) continue;
      return Fail(Code::kConflict,
                  "your text is saved but not approved, because it has a new warning. Read that, "
                  "and approve again");
    }
    return {};
  }

  Status Reject() {
    const bool of_action =
        std::ranges::count(message_.actions, object_, &storage::Proposal::id) > 0;
    if (object_.empty()) RETURN_IF_ERROR(KeepChanges());
    RETURN_IF_ERROR(Take(store_->queue().Reject(message_.id, message_.revision, context_->Reason(),
                                                actor_, object_)));
    // Saved afterwards, the text counts as written in the knowledge that the action will not run.
    return of_action ? KeepChanges() : Status();
  }

  Call ProposedCall() const {
    Call call{.name = object_};
    const Signature* signature =
        FindSignature(context_->desk->MailboxOf(message_).actions, object_);
    if (signature == nullptr) return call;
    for (const Parameter& parameter : signature->parameters) {
      call.args[parameter.name] = form_->Text(fmt::format("arg-{}-{}", object_, parameter.name));
    }
    return call;
  }

  // Whether there is nothing left here for this reviewer to do.
  bool IsDealtWith() const {
    if (verb_ == Verb::kRecategorise) return false;
    if (storage::IsFinished(message_.state) || message_.state == storage::MessageState::kApproved)
      return true;
    return verb_ == Verb::kApprove && message_.state == storage::MessageState::kPending &&
           std::ranges::all_of(message_.proposals(), [&](const storage::Proposal& one) {
             return one.state != storage::ProposalState::kPending ||
                    std::ranges::count(one.approvers, actor_) > 0;
           });
  }

  const RequestContext* context_;
  const Form* form_;
  storage::Store* store_;
  std::string actor_;
  storage::Ticket message_;  // As it is after the last step.
  Verb verb_;
  std::string object_;  // A proposal's id, or an action's name.
  std::optional<std::string> unsaved_;
  storage::ReplyEdit edit_;
};

}  // namespace

std::string DigestOfDraft(std::string_view text) { return Sha256Hex(ForTerminal(text)); }

Result<Response> Decide(const RequestContext& context, const std::string& id) {
  ASSIGN_OR_RETURN(storage::Ticket message, context.Open(id));
  const std::string button = context.form.Text("do");
  const std::size_t colon = button.find(':');
  const std::optional<Verb> verb = FromName<Verb>(button.substr(0, colon));
  if (!verb) return Fail(Code::kMalformed, "the form does not say what to do");
  return Decision(context, std::move(message), *verb,
                  colon == std::string::npos ? "" : button.substr(colon + 1))
      .Run();
}

Html Receipt(const RequestContext& context) {
  const std::string was = context.query.Text("was");
  for (const auto& [verb, text] : kReceipts) {
    if (Name(verb) != context.query.Text("done")) continue;
    const Result<storage::Ticket> message = was.empty() ? NoSuchPage() : context.Get(was);
    if (!message.ok()) return Banner(Tone::kGood, text);
    return Banner(Tone::kGood, All({text, " ",
                                    El("a", {Attr("href", MessagePath(was)), "Back to “",
                                             El("bdi", {message->headers.subject}), "”"})}));
  }
  return {};
}

}  // namespace mailcell::approval::web
