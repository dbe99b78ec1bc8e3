// A message as text: what the host knows, and what a decision would do.
#include <algorithm>

#include <fmt/core.h>

#include "approval/desk/warnings.h"
#include "approval/views/diff.h"
#include "approval/views/page.h"
#include "base/text.h"

namespace mailcell::approval::views {
namespace {

std::string WhyNoDraft(const storage::Ticket& message) {
  const storage::HeaderFacts& headers = message.headers;
  switch (headers.origin) {
    case storage::Origin::kBounce:
      return "this is a bounce";
    case storage::Origin::kAutoReply:
      return "this is an automatic reply";
    case storage::Origin::kList:
      return "this is list or bulk mail";
    case storage::Origin::kAutomatic:
      return "a program sent this";
    case storage::Origin::kOwn:
      return "we sent this";
    case storage::Origin::kContactForm:
      if (headers.requester.empty()) return "the contact form gave no single Reply-To address";
      break;
    case storage::Origin::kPerson:
      if (headers.requester.empty())
        return "its header has no single usable From address (an Outlook file has no header)";
      break;
  }
  if (storage::IsFinished(message.state))
    return fmt::format("the message is {}", Name(message.state));
  return message.triage ? "the model wrote none" : "the message has not been triaged";
}

std::string_view AboutReplyTo(const storage::Ticket& message) {
  if (message.headers.origin == storage::Origin::kContactForm)
    return "a contact form: the reply goes here";
  const std::string domain = message.mailbox.substr(message.mailbox.rfind('@') + 1);
  return !domain.empty() && ToLower(message.headers.from_address).ends_with(domain)
             ? "gets no reply; if this is your contact form, list its From under contact_forms"
             : "differs from From, and gets no reply";
}

void AddRecord(Page& page, const storage::Ticket& message) {
  page.Line("Id", message.id);
  page.Line("State", fmt::format("{}, revision {}", Name(message.state), message.revision));
  page.Line("Mailbox", fmt::format("{} (to {})", message.mailbox, Join(message.recipients, ", ")));
  const std::string& client = message.envelope.client_address;
  page.Line("Received",
            fmt::format("{}, {}{}", FormatTimestamp(message.received_at), FormatSize(message.size),
                        client.empty() ? "" : ", from " + client));
}

void AddCell(Page& page, const CellInfo& cell) {
  page.Line("Cell", fmt::format("{}, {} with {}, restored in {:.0f} ms, ran {:.0f} ms", cell.id,
                                cell.vmm, cell.accel == "tcg" ? "tcg (emulated)" : cell.accel,
                                cell.restore_ms, cell.run_ms));
}

void AddHeaders(Page& page, const storage::Ticket& message) {
  const storage::HeaderFacts& headers = message.headers;
  // The address comes first, so that a name cannot pass for it.
  page.Line("From", headers.from_name.empty()
                        ? headers.from_address
                        : fmt::format("{} (\"{}\")", headers.from_address, headers.from_name));
  if (!EqualsIgnoreCase(headers.reply_to, headers.from_address) && !headers.reply_to.empty()) {
    page.Line("Reply-To", fmt::format("{} ({})", headers.reply_to, AboutReplyTo(message)));
  }
  if (!EqualsIgnoreCase(headers.requester, headers.from_address))
    page.Line("Requester", headers.requester);
  if (headers.verified) {
    page.Line("Verified", "yes: the sender's domain passed DMARC", Tone::kGood);
  } else {
    page.Line("Verified", "no: anyone could have written as this sender");
  }
  page.Line("Gate", GateText(message), message.held() ? Tone::kCaution : Tone::kPlain);
  page.Line("Subject", headers.subject, Tone::kStrong);
}

void AddBackground(Page& page, const storage::Ticket& message) {
  AddReport(page, message);
  AddThread(page, message);
  AddTriage(page, message);
  AddEvidence(page, message.evidence);
  if (!message.reply || !message.unedited || *message.unedited == message.reply->body) return;
  page.Part("How the model's draft was changed");
  for (const DiffLine& line : DiffLines(*message.unedited, message.reply->body)) {
    if (line.mark == ' ' && !page.full()) continue;
    const Tone tone = line.mark == '+' ? Tone::kGood : Tone::kAlarm;
    page.Verbatim(line.text + '\n', fmt::format("{} │ ", line.mark),
                  line.mark == ' ' ? Tone::kPlain : tone);
  }
}

std::string Standing(const storage::Proposal& proposal, std::string_view verb) {
  const bool approved = !proposal.approvers.empty() &&
                        (proposal.action || proposal.state != storage::ProposalState::kPending);
  return fmt::format("{}, {} by {}{}", Name(proposal.state), verb, proposal.author,
                     approved ? ", approved by " + proposal.approved_by() : "");
}

void AddAction(Page& page, const storage::Proposal& proposal) {
  page.Line("Action", ToText(proposal.action->call), Tone::kStrong);
  page.Line("  For", proposal.to);
  page.Line("  Goes to", proposal.action->destination);
  page.Line("  State", Standing(proposal, "proposed"));
  page.Line("  Override", proposal.override_reason, Tone::kCaution);
  page.Line("  Outcome", proposal.outcome);
}

void AddReply(Page& page, const storage::Ticket& message) {
  const storage::Proposal& reply = *message.reply;
  page.Line("Reply", Standing(reply, "written"));
  std::vector<std::string> awaited;
  for (const storage::Proposal& action : message.actions) {
    if (action.state != storage::ProposalState::kDone) awaited.push_back(action.name());
  }
  if (!storage::IsFinished(message.state)) page.Line("  Waits for", Join(awaited, ", "));
  page.Line("  Outcome", reply.outcome);
  page.Line("  From", reply.from);
  page.Line("  To", reply.to, Tone::kStrong);
  page.Line("  Subject", reply.subject);
  for (const storage::ReplyFile& file : reply.files) {
    page.Line("  File", fmt::format("{} ({}, SHA-256 {})", file.name, FormatSize(file.size),
                                    file.sha256.substr(0, 12)));
  }
  page.Verbatim(reply.body, "  ┃ ");  // Whole: nobody should approve what they could not see.
}

void AddAlternatives(Page& page, const storage::Ticket& message) {
  for (const storage::Alternative& other : message.alternatives) {
    page.Part(fmt::format("Alternative {}, by {}", other.number, other.proposals().front().author));
    for (const storage::Warning& warning : other.warnings) page.Alarm(warning.text);
    for (const storage::Proposal& action : other.actions)
      page.Line("Action", ToText(action.action->call));
    if (other.reply) page.Verbatim(other.reply->body, "  │ ");
  }
}

void AddDecision(Page& page, const storage::Ticket& message) {
  AddAlternatives(page, message);
  if (!message.warnings.empty()) page.Part("Warnings", Tone::kCaution);
  for (const storage::Warning& warning : message.warnings) page.Alarm(warning.text);
  page.Part(message.alternatives.empty() ? "Who gets what"
                                         : "Who gets what: alternative 1, which voids the others");
  page.Line("Notice", message.notice, Tone::kCaution);
  page.Line("Problem", message.problem, Tone::kAlarm);
  for (const storage::Proposal& action : message.actions) AddAction(page, action);
  if (message.reply) return AddReply(page, message);
  page.Section(fmt::format("No draft: {}.", WhyNoDraft(message)), Tone::kPlain);
}

std::vector<std::string> StepsFor(const storage::Ticket& message,
                                  const storage::Proposal& proposal) {
  const bool named_alike =
      std::ranges::count(message.proposals(), proposal.name(), &storage::Proposal::name) > 1;
  const std::string id = storage::ShortId(message.id);
  const std::string which =
      message.actions.empty()
          ? ""
          : " --proposal " + (named_alike ? storage::ShortId(proposal.id) : proposal.name());
  switch (proposal.state) {
    case storage::ProposalState::kPending:
      return {fmt::format("approve {} --revision {}{}{}", id, message.revision, which,
                          NeedsOverride(message, proposal) ? " --override REASON" : "")};
    case storage::ProposalState::kFailed:
      return {"retry " + id + which};
    case storage::ProposalState::kUnknown:
      return {"confirm " + id + which, "retry " + id + which + " --send-again"};
    default:
      return {};
  }
}

std::vector<std::string> NextSteps(const storage::Ticket& message) {
  const std::string id = storage::ShortId(message.id);
  const bool answerable = !message.headers.requester.empty();
  std::vector<std::string> steps;
  if (message.held()) steps = {"release " + id, "release " + id + " --discard"};
  if (storage::IsFinished(message.state)) {
    if (answerable && message.state == storage::MessageState::kDone)
      steps.push_back("edit " + id + " --follow-up");
    steps.push_back("reopen " + id);
  }
  if (message.state != storage::MessageState::kPending &&
      message.state != storage::MessageState::kFailed)
    return steps;
  const std::vector<storage::Proposal> proposals = message.proposals();
  if (!message.newer_id.empty()) steps.push_back("show " + storage::ShortId(message.newer_id));
  if (message.state == storage::MessageState::kFailed && proposals.empty())
    steps.push_back("retry " + id);
  for (const storage::Proposal& proposal : proposals) {
    std::ranges::move(StepsFor(message, proposal), std::back_inserter(steps));
  }
  for (const storage::Alternative& other : message.alternatives) {
    steps.push_back(fmt::format("pick {} {} --revision {}", id, other.number, message.revision));
  }
  if (std::ranges::count(proposals, storage::ProposalState::kUnknown, &storage::Proposal::state) ==
      0) {
    if (answerable) steps.push_back("edit " + id);
    // A colleague's mail is often a customer's, forwarded.
    const std::string_view from = message.reply_from;
    const bool colleague =
        Contains(from, "@") && message.headers.requester.ends_with(from.substr(from.rfind('@')));
    if (!answerable || colleague) steps.push_back("requester " + id + " ADDRESS");
  }
  steps.push_back("close " + id);
  steps.push_back("reject " + id);
  return steps;
}

}  // namespace

std::string GateText(const storage::Ticket& message) {
  if (!message.gate) return {};
  const storage::GateDecision& gate = *message.gate;
  constexpr std::array kActions{"accepted", "deferred", "quarantined", "rejected"};
  constexpr std::array kHolds{"", "; the MTA holds it", ", then released", ", then discarded",
                              ", then taken from the MTA by other means"};
  return fmt::format(
      "{} {}{}", kActions.at(static_cast<std::size_t>(gate.action)),
      gate.late ? "at the deadline, unchecked" : fmt::format("as {}", Name(gate.verdict)),
      kHolds.at(static_cast<std::size_t>(gate.hold)));
}

std::string MessageText(const storage::Ticket& message, Extent extent, std::size_t columns,
                        Colour colour) {
  Page page(extent, columns, colour, "with --full");
  page.Part("What the host knows");
  if (!message.id.empty()) AddRecord(page, message);
  AddHeaders(page, message);
  if (message.cell) AddCell(page, *message.cell);
  AddBackground(page, message);
  AddDecision(page, message);
  const std::vector<std::string> steps =
      message.id.empty() ? std::vector<std::string>() : NextSteps(message);
  if (!steps.empty()) page.Part("Next");
  for (const std::string& step : steps) page.Item("mailcell " + step);
  return page.text();
}

ReviewText MessageForReview(const storage::Ticket& message, Extent extent, std::size_t columns,
                            Colour colour) {
  Page page(extent, columns, colour, "with the key f");
  page.Part("What the host knows");
  if (page.full()) AddRecord(page, message);
  AddHeaders(page, message);
  if (page.full() && message.cell) AddCell(page, *message.cell);
  AddBackground(page, message);
  // After the empty line that begins a part.
  ReviewText text{.decision = static_cast<std::size_t>(std::ranges::count(page.text(), '\n')) + 1};
  AddDecision(page, message);
  for (std::string_view rest = page.text(); !rest.empty();) text.lines.emplace_back(TakeLine(rest));
  return text;
}

}  // namespace mailcell::approval::views
