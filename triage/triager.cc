#include "triage/triager.h"

#include <algorithm>
#include <set>

#include "base/escape.h"
#include "base/log.h"
#include "base/text.h"
#include "base/utf8.h"
#include "triage/broker.h"

namespace mailcell::triage {
namespace {

// The cell needs a moment to finish after the model's last word.
constexpr Duration kWindingUp = std::chrono::seconds(2);

constexpr std::size_t kMaxNoteBytes = 2048;

void AddNote(Triage& triage, std::string_view note) {
  triage.note = std::string(Trim(fmt::format("{} {}", note, triage.note)));
}

}  // namespace

// One message's way through the models.
class Triager::Run {
 public:
  Run(Triager& triager, const MailboxResources& resources, const storage::TriageJob& job,
      const host::Journal& journal, std::function<Status()> await_report, Deadline deadline)
      : triager_(&triager),
        resources_(&resources),
        job_(&job),
        journal_(&journal),
        await_report_(std::move(await_report)),
        deadline_(deadline),
        wants_draft_(job.kind != storage::JobKind::kHistory && resources.drafting.drafts &&
                     job.message.headers.WantsDraft()),
        flagged_(job.message.headers.flagged_as_spam && job.message.corrected_category.empty()),
        session_(triager.settings_->lookups, job.message.headers.requester),
        broker_(GrantsForMessage(), journal, deadline) {}

  Result<storage::TriageOutcome> Finish(sandbox::SealedCell& cell) && {
    const bool explores =
        resources_->drafting.alternatives > 1 && !broker_.grants().actions.empty() && !HasActed();
    // Saved before the first resolution, so that no other begins with what that one did.
    const std::optional<Result<sandbox::SavedCell>> saved =
        explores ? std::optional(cell.Save()) : std::nullopt;
    ASSIGN_OR_RETURN(storage::TriageOutcome outcome, Resolve(cell));
    cell.Kill();
    if (saved && outcome.filed_as.empty()) RETURN_IF_ERROR(Explore(*saved, outcome));
    AddEvidence(outcome);
    return outcome;
  }

 private:
  // A fork does without one that has failed, or has spent the message's steps.
  bool HasModel() const {
    const llm::ModelSettings& model = triager_->settings_->model;
    return !model.url.empty() && !model_failed_ && spent_.steps < model.steps;
  }

  bool HasActed() const {
    return std::ranges::count(job_->message.actions, storage::ProposalState::kDone,
                              &storage::Proposal::state) > 0;
  }

  // Once an action has run, its resolution is the message's, and a redraft offers no other.
  bool IsStillOpen(const ProposalRule& rule) const {
    if (resources_->drafting.alternatives == 1 || !HasActed()) return true;
    return std::ranges::any_of(triager_->settings_->rules, [&](const ProposalRule& other) {
      return other.resolution == rule.resolution &&
             std::ranges::any_of(job_->message.actions, [&](const storage::Proposal& action) {
               return action.state == storage::ProposalState::kDone &&
                      action.name() == other.action;
             });
    });
  }

  // Each fork must do without the actions of the resolutions before it. All have the one broker,
  // and so share its limits.
  Status Explore(const Result<sandbox::SavedCell>& saved, storage::TriageOutcome& outcome) {
    std::vector<Signature>& allowed = broker_.grants().actions;
    for (std::vector<storage::VettedAction> last = outcome.actions;
         !last.empty() && outcome.alternatives.size() + 1 < resources_->drafting.alternatives;) {
      for (const storage::VettedAction& action : last) {
        if (std::erase_if(allowed,
                          [&](const Signature& one) { return one.name == action.call.name; }) > 0) {
          tried_actions_.push_back(action.call.name);
        }
      }
      if (allowed.empty() && !HasModel()) break;
      Result<storage::Resolution> other =
          saved.ok() ? ResolveInFork(*saved, outcome.triage) : saved.error();
      if (!other.ok()) {
        AddNote(outcome.triage,
                fmt::format("An alternative could not be explored: {}.", other.error().message));
        return (*journal_)({"fork_failed", {{"reason", other.error().message}}});
      }
      last = other->actions;
      // With no action, the built-in model has only its template to offer.
      if (!last.empty() ||
          (!other->draft.empty() && other->author.kind != storage::Author::Kind::kBuiltin)) {
        outcome.alternatives.push_back(*std::move(other));
      }
    }
    return {};
  }

  // What the fork has to note is added to `first`.
  Result<storage::Resolution> ResolveInFork(const sandbox::SavedCell& saved,
                                            mailcell::Triage& first) {
    ASSIGN_OR_RETURN(sandbox::SealedCell fork, saved.Fork());
    RETURN_IF_ERROR((*journal_)({"forked", {{"from", saved.info().id}, {"cell", fork.info().id}}}));
    ASSIGN_OR_RETURN(storage::TriageOutcome other, Resolve(fork));
    if (!Contains(first.note, other.triage.note)) {
      first.note = TruncateUtf8(
          Trim(fmt::format("{} On exploring an alternative: {}", first.note, other.triage.note)),
          kMaxNoteBytes);
    }
    return storage::Resolution{std::move(other.draft), std::move(other.actions),
                               std::move(other.author), std::move(other.without)};
  }

  Result<storage::TriageOutcome> Resolve(sandbox::SealedCell& cell) {
    ASSIGN_OR_RETURN(const TriageResult builtin, cell.Triage(Context(), broker_));
    storage::TriageOutcome outcome = Take(builtin);
    std::vector<std::string> cited = builtin.cited;
    // Decided before a language model can be talked into it.
    outcome.filed_as = FiledAs(outcome.triage);
    const bool has_model = HasModel();
    if (has_model && wants_draft_ && !outcome.triage.spam && outcome.filed_as.empty()) {
      RETURN_IF_ERROR(Consult(cell, outcome, cited));
    } else if (!job_->hint.empty() && tried_actions_.empty()) {
      AddNote(outcome.triage, has_model
                                  ? "The hint was not used: spam goes to no language model."
                                  : "The hint was not used: only a language model can follow one.");
    }
    cited_.insert(cited.begin(), cited.end());
    return outcome;
  }

  // Mail that gets no draft gets no private data either.
  Grants GrantsForMessage() {
    if (!wants_draft_) return {};
    const TriageSettings& settings = *triager_->settings_;
    const DraftingSettings& drafting = resources_->drafting;
    Grants grants{.library = resources_->library->empty() ? nullptr : resources_->library,
                  .session = &session_,
                  .lookups = Only(drafting.lookups, settings.lookups.Signatures())};
    if (!flagged_)
      grants.actions = Only(drafting.actions, storage::lookup::SignaturesOf(settings.actions));
    grants.vet = [this](const Call& call) { return Vet(call); };
    if (triager_->jobs_ != nullptr) {
      grants.thread = [this] { return triager_->jobs_->Thread(job_->message.id); };
    }
    return grants;
  }

  Result<storage::VettedAction> Vet(const Call& call) const {
    const storage::QueueRow& message = job_->message;
    ASSIGN_OR_RETURN(storage::VettedAction vetted,
                     storage::lookup::VetAction(triager_->settings_->actions, call,
                                                message.headers.requester, deadline_));
    if (triager_->jobs_ == nullptr) return vetted;
    const Status alone = triager_->jobs_->CheckNotProposedElsewhere(vetted, message.id);
    if (alone.ok()) return vetted;
    return alone.error().code == Code::kConflict ? alone.error()
                                                 : Error{Code::kBusy, alone.error().message};
  }

  // The first of the mailbox's rules that fits. What a person asked to have drafted is not filed.
  std::string FiledAs(const mailcell::Triage& triage) const {
    const storage::QueueRow& message = job_->message;
    if (job_->kind == storage::JobKind::kRedraft && message.corrected_category.empty()) return {};
    const storage::Origin origin = message.headers.origin;
    const bool automatic =
        origin != storage::Origin::kPerson && origin != storage::Origin::kContactForm;
    for (const std::string& rule : resources_->drafting.file_away) {
      if (rule == "spam" ? triage.spam : rule == triage.category && !triage.unsure) return rule;
      // A bounce may tell of mail that was lost, so only a rule that names bounces files them.
      if (automatic &&
          (rule == Name(origin) || (rule == "automatic" && origin != storage::Origin::kBounce)))
        return rule;
    }
    return {};
  }

  TriageContext Context() {
    const Grants& grants = broker_.grants();
    TriageContext context = resources_->context;
    context.wants_draft = wants_draft_;
    context.category = job_->message.corrected_category;
    context.has_library = grants.library != nullptr;
    context.lookups = grants.lookups;
    context.one_resolution = resources_->drafting.alternatives > 1;
    for (const ProposalRule& rule : triager_->settings_->rules) {
      if (FindSignature(grants.actions, rule.action) != nullptr && IsStillOpen(rule) &&
          (rule.lookup.empty() || FindSignature(grants.lookups, rule.lookup) != nullptr)) {
        context.rules.push_back(rule);
      }
    }
    return context;
  }

  // What the host knows overrules what the cell says.
  storage::TriageOutcome Take(const TriageResult& result) {
    storage::TriageOutcome outcome;
    const std::string draft = WithoutControls(result.draft);
    outcome.draft = wants_draft_ && !Trim(draft).empty() ? draft : std::string();
    outcome.actions = broker_.TakeActions();
    for (const auto& [action, text] : result.without)
      outcome.without[action] = WithoutControls(text);
    outcome.triage = result.triage;
    if (const std::string& corrected = job_->message.corrected_category; !corrected.empty()) {
      outcome.triage.Overrule(corrected);
    }
    if (flagged_) {
      outcome.triage.spam = true;
      AddNote(outcome.triage, "Your spam filter flagged this.");
    }
    return outcome;
  }

  Result<llm::PromptContext> Brief(std::size_t suggestions, Deadline deadline) {
    const DraftingSettings& drafting = resources_->drafting;
    Grants& grants = broker_.grants();
    llm::PromptContext brief{.team = drafting.team.empty() ? job_->message.mailbox : drafting.team,
                             .voice = drafting.voice,
                             .categories = CategoriesOf(resources_->context),
                             .lookups = grants.lookups,
                             .actions = grants.actions,
                             .has_library = grants.library != nullptr,
                             .suggestions = suggestions,
                             .tried_actions = tried_actions_};
    if (!Allows(drafting.lookups, kSqlLookup)) return brief;
    if (Result<std::string> schema = session_.DescribeSql(deadline); schema.ok()) {
      brief.sql_schema = *std::move(schema);
      grants.sql = !brief.sql_schema.empty();
    } else {
      RETURN_IF_ERROR(
          (*journal_)({"lookup", {{"call", kSqlLookup}, {"error", schema.error().message}}}));
    }
    return brief;
  }

  // Replaces the built-in model's `outcome`, and the passages that it has `cited`.
  Status Consult(sandbox::SealedCell& cell, storage::TriageOutcome& outcome,
                 std::vector<std::string>& cited) {
    if (await_report_) RETURN_IF_ERROR(await_report_());
    const llm::ModelSettings& settings = triager_->settings_->model;
    if (!model_deadline_)
      model_deadline_ = std::min(DeadlineAfter(settings.time), deadline_ - kWindingUp);
    const Deadline deadline = *model_deadline_;
    const llm::TokenMeter meter = [&, jobs = triager_->jobs_](std::int64_t tokens) {
      return jobs == nullptr ? Status() : jobs->SpendTokens(tokens, settings.daily_tokens);
    };
    ASSIGN_OR_RETURN(llm::PromptContext brief, Brief(outcome.actions.size(), deadline));
    llm::Conversation conversation(triager_->model_, std::move(brief), meter, *journal_, deadline,
                                   spent_);
    const std::optional<storage::Proposal>& previous = job_->message.reply;
    Consultation consultation{.hint = job_->hint, .previous_draft = previous ? previous->body : ""};
    for (const storage::VettedAction& action : outcome.actions)
      consultation.suggestions.push_back(action.call);
    conversation.Describe(consultation);

    broker_.grants().conversation = &conversation;
    const Result<TriageResult> result = cell.Consult(consultation, broker_);
    broker_.grants().conversation = nullptr;
    spent_ = conversation.spending();
    if (result.ok() && conversation.answered()) {
      outcome = Take(*result);
      cited = result->cited;
      outcome.author = {storage::Author::Kind::kLanguageModel,
                        "the language model " + settings.name};
      return {};
    }
    model_failed_ = true;
    broker_.TakeActions();  // What it proposed goes with it.
    std::string why = conversation.trouble();
    if (why.empty()) why = result.ok() ? "it was never asked" : result.error().message;
    outcome.author.name += ", since the language model failed";
    AddNote(outcome.triage,
            fmt::format("This is the built-in draft. The language model failed: {}.", why));
    // Without the reason, since a server's complaint may quote the mail.
    Log("model-failed", {{"id", job_->message.id}, {"queue_id", job_->message.envelope.queue_id}});
    return (*journal_)({"model_failed", {{"reason", why}}});
  }

  void AddEvidence(storage::TriageOutcome& outcome) const {
    outcome.evidence = broker_.evidence();
    for (Passage& passage : outcome.evidence.passages) passage.cited |= cited_.contains(passage.id);
    std::set<std::string> failed;
    for (const LookupRecord& lookup : outcome.evidence.lookups) {
      if (!lookup.error.empty() && lookup.call.name != kSqlLookup &&
          failed.insert(lookup.call.name).second) {
        AddNote(outcome.triage, fmt::format("The look-up {} failed.", lookup.call.name));
      }
    }
  }

  Triager* triager_;
  const MailboxResources* resources_;
  const storage::TriageJob* job_;
  const host::Journal* journal_;
  const std::function<Status()> await_report_;
  const Deadline deadline_;
  const bool wants_draft_;
  const bool flagged_;
  storage::lookup::LookupSession session_;
  HostBroker broker_;
  std::vector<std::string> tried_actions_;
  std::set<std::string> cited_;  // By any resolution.
  std::optional<Deadline> model_deadline_;
  llm::ModelSpending spent_;
  bool model_failed_ = false;
};

Result<MailboxResources> Triager::Gather(const std::string& mailbox) {
  // A mailbox that has left the configuration still has its spooled mail triaged.
  const auto known = settings_->mailboxes.find(mailbox);
  MailboxResources resources;
  if (known != settings_->mailboxes.end()) resources.drafting = known->second;
  ASSIGN_OR_RETURN(resources.context, LoadTriageContext(resources.drafting));
  std::unique_lock lock(mutex_);
  storage::Jobs* answers = resources.drafting.past_answers ? jobs_ : nullptr;
  knowledge::KnowledgeBase& library =
      libraries_.try_emplace(mailbox, resources.drafting.knowledge, answers, mailbox).first->second;
  lock.unlock();
  RETURN_IF_ERROR(library.Refresh());
  resources.library = &library;
  return resources;
}

Result<storage::TriageOutcome> Triager::Triage(sandbox::SealedCell& cell,
                                               const MailboxResources& resources,
                                               const storage::TriageJob& job,
                                               const host::Journal& journal,
                                               const std::function<Status()>& await_report) {
  Result<storage::TriageOutcome> outcome =
      Run(*this, resources, job, journal, await_report, cell.deadline()).Finish(cell);
  cell.Kill();
  return outcome;
}

}  // namespace mailcell::triage
