#include <algorithm>

#include <fmt/core.h>

#include "approval/terminal.h"
#include "approval/text_view.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell {
namespace {

constexpr std::size_t kLabelWidth = 12;
constexpr std::size_t kBodyExcerptBytes = 8000;
constexpr std::size_t kFileExcerptBytes = 400;
constexpr std::size_t kLinksInExcerpt = 20;

std::string WhyNoDraft(const Message& message) {
  const Heading& heading = message.heading;
  switch (heading.origin) {
    case Origin::kBounce:
      return "this is a bounce";
    case Origin::kAutoReply:
      return "this is an automatic reply";
    case Origin::kList:
      return "this is list or bulk mail";
    case Origin::kAutomatic:
      return "a program sent this";
    case Origin::kOwn:
      return "we sent this";
    case Origin::kContactForm:
      if (heading.requester.empty()) return "the contact form gave no single Reply-To address";
      break;
    case Origin::kPerson:
      if (heading.requester.empty())
        return "its header has no single usable From address (an Outlook file has no header)";
      break;
  }
  return message.triage ? "the model wrote none" : "the message has not been triaged";
}

std::string_view AboutReplyTo(const Message& message) {
  if (message.heading.origin == Origin::kContactForm) return "a contact form: the reply goes here";
  const std::string domain = message.mailbox.substr(message.mailbox.rfind('@') + 1);
  return !domain.empty() && ToLower(message.heading.from_address).ends_with(domain)
             ? "gets no reply; if this is your contact form, list its From under contact_forms"
             : "differs from From, and gets no reply";
}

class Page {
 public:
  Page(Extent extent, std::size_t columns) : extent_(extent), columns_(columns) {}

  std::string Render(const Message& message) && {
    AddFacts(message);
    if (message.triage) AddTriage(*message.triage);
    if (message.report) AddReport(*message.report);
    if (!message.previews.empty() && !message.id.empty()) {
      Section("Previews");
      Item(fmt::format("{}: mailcell show {} --previews FOLDER", message.previews.size(),
                       ShortId(message.id)));
    }
    AddEvidence(message.evidence);
    AddActions(message);
    AddReply(message);
    if (!message.id.empty()) AddNextSteps(message);
    return std::move(out_);
  }

 private:
  void Line(std::string_view label, std::string_view value) {
    const std::string lines =
        Indented(CollapseSpace(value), std::string(kLabelWidth, ' '), columns_);
    if (lines.empty()) return;
    out_ += fmt::format("{:<{}}", label, kLabelWidth) + lines.substr(kLabelWidth);
  }

  void Section(std::string_view title) { out_ += fmt::format("\n{}\n", title); }

  void Item(std::string_view text, const std::string& indent = "  ") {
    out_ += Indented(CollapseSpace(text), indent, columns_);
  }

  void Quote(std::string_view text, std::size_t excerpt_bytes, const std::string& indent = "  ") {
    text = Trim(text);
    const std::string_view shown =
        extent_ == Extent::kFullText ? text : TruncateUtf8(text, excerpt_bytes);
    out_ += Indented(shown, indent + "│ ", columns_);
    if (shown.size() < text.size()) {
      Item(fmt::format("({} more with --full)", FormatSize(text.size() - shown.size())), indent);
    }
  }

  void AddFacts(const Message& message) {
    const Heading& heading = message.heading;
    if (!message.id.empty()) {
      Line("Id", message.id);
      Line("State", fmt::format("{}, revision {}", Name(message.state), message.revision));
      Line("Mailbox", fmt::format("{} (to {})", message.mailbox, Join(message.recipients, ", ")));
      const std::string& client = message.envelope.client_address;
      Line("Received",
           fmt::format("{}, {}{}", FormatTimestamp(message.received_at), FormatSize(message.size),
                       client.empty() ? "" : ", from " + client));
    }
    Line("Problem", message.problem);
    // The address comes first, so that a name cannot pass for it.
    Line("From", heading.from_name.empty()
                     ? heading.from_address
                     : fmt::format("{} (\"{}\")", heading.from_address, heading.from_name));
    if (!EqualsIgnoreCase(heading.reply_to, heading.from_address) && !heading.reply_to.empty()) {
      Line("Reply-To", fmt::format("{} ({})", heading.reply_to, AboutReplyTo(message)));
    }
    Line("Subject", heading.subject);
    Line("Verdict", Name(message.verdict));
    if (const std::optional<CellInfo>& cell = message.cell) {
      Line("Cell", fmt::format("{}, {} with {}, restored in {:.0f} ms, ran {:.0f} ms", cell->id,
                               cell->vmm, cell->accel == "tcg" ? "tcg (emulated)" : cell->accel,
                               cell->restore_ms, cell->run_ms));
    }
  }

  void AddTriage(const Triage& triage) {
    out_ += '\n';
    Line("Category", fmt::format("{}, {:.0f} % confident{}", triage.category,
                                 100 * triage.confidence, triage.unsure ? ", unsure" : ""));
    Line("Note", triage.note);
    Line("Urgency", Name(triage.urgency));
    Line("Language", triage.language);
    Line("Summary", triage.summary);
    std::vector<std::string> fields;
    fields.reserve(triage.fields.size());
    for (const auto& [name, value] : triage.fields) {
      fields.push_back(fmt::format("{} {}", name, value));
    }
    Line("Fields", Join(fields, "; "));
  }

  void AddAttachments(const std::vector<Attachment>& attachments, const std::string& indent) {
    for (const Attachment& file : attachments) {
      Item(fmt::format("[{}] {} ({}, {}){}{}", Name(file.status), file.filename, file.type,
                       FormatSize(file.size), file.detail.empty() ? "" : ": ", file.detail),
           indent);
      Quote(file.text, kFileExcerptBytes, indent + "  ");
      if (!file.hidden_text.empty()) {
        Item("hidden:", indent + "  ");
        Quote(file.hidden_text, kFileExcerptBytes, indent + "  ");
      }
      AddAttachments(file.children, indent + "  ");
    }
  }

  void AddLinks(const std::vector<Link>& links) {
    const auto tried = [](const Link& link) { return link.status != LinkStatus::kNotFollowed; };
    const bool any_tried = std::ranges::any_of(links, tried);
    if (!links.empty()) Section(any_tried ? "Links" : "Links (not followed)");
    std::size_t left_out = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Link& link = links[i];
      if (extent_ != Extent::kFullText && i >= kLinksInExcerpt && !link.download) {
        ++left_out;
        continue;
      }
      // Findings name a link by this number.
      Item(any_tried ? fmt::format("{}. [{}] {}", i + 1, Name(link.status), link.url) : link.url);
      Item(link.detail, "    ");
      if (link.download) AddAttachments({*link.download}, "    ");
    }
    if (left_out > 0) Item(fmt::format("({} more with --full)", left_out));
  }

  void AddReport(const Report& report) {
    if (!report.findings.empty() || !report.unread.empty()) Section("Findings");
    if (!report.unread.empty()) Item("not read in full: " + report.unread);
    for (const Finding& finding : report.findings) {
      Item(fmt::format("[{}] {} in {}: {}", Name(finding.severity), finding.code, finding.where,
                       finding.detail));
    }
    if (!Trim(report.text).empty()) Section("Text");
    Quote(report.text, kBodyExcerptBytes);
    if (!Trim(report.hidden_text).empty()) Section("Hidden text");
    Quote(report.hidden_text, kFileExcerptBytes);
    if (!report.attachments.empty()) Section("Attachments");
    AddAttachments(report.attachments, "  ");
    AddLinks(report.links);
  }

  void AddEvidence(const Evidence& evidence) {
    if (!evidence.lookups.empty()) Section("Look-ups (run by the host, for the requester)");
    for (const LookupRecord& lookup : evidence.lookups) {
      Item(ToText(lookup.call));
      if (!lookup.error.empty()) {
        Item("failed: " + lookup.error, "    ");
      } else if (lookup.rows.values.empty()) {
        Item("no rows", "    ");
      }
      for (const std::vector<std::string>& row : lookup.rows.values) {
        std::vector<std::string> cells;
        for (std::size_t i = 0; i < row.size(); ++i)
          cells.push_back(fmt::format("{}: {}", lookup.rows.columns[i], row[i]));
        Item(Join(cells, "; "), "    ");
      }
      if (lookup.rows.truncated) Item("(there were more rows)", "    ");
    }
    bool titled = false;
    for (const Passage& passage : evidence.passages) {
      if (!passage.cited && extent_ != Extent::kFullText) continue;
      if (!std::exchange(titled, true)) Section("Sources");
      Item(fmt::format("[{}] {}{}", passage.id, passage.source,
                       passage.cited ? "" : " (found, and not cited)"));
      Quote(passage.text, kFileExcerptBytes, "    ");
    }
  }

  static std::string Standing(const Proposal& proposal, std::string_view verb) {
    const bool approved = !proposal.approvers.empty() && proposal.state != ProposalState::kPending;
    return fmt::format("{}, {} by {}{}", Name(proposal.state), verb, proposal.author,
                       approved ? ", approved by " + proposal.approved_by() : "");
  }

  void AddActions(const Message& message) {
    for (const Proposal& action : message.actions) {
      out_ += '\n';
      Line("Action", ToText(action.action->call));
      Line("  For", action.to);
      Line("  State", Standing(action, "proposed"));
      Line("  Outcome", action.outcome);
    }
  }

  void AddReply(const Message& message) {
    if (!message.reply) {
      Section(fmt::format("No draft: {}.", WhyNoDraft(message)));
      return;
    }
    const Proposal& reply = *message.reply;
    out_ += '\n';
    Line("Reply", Standing(reply, "written"));
    Line("  From", reply.from);
    Line("  To", reply.to);
    Line("  Subject", reply.subject);
    Quote(reply.body, std::string::npos);  // Nobody should approve what they could not see.
  }

  void AddNextSteps(const Message& message) {
    if (message.state != MessageState::kPending && message.state != MessageState::kFailed) return;
    const std::string id = ShortId(message.id);
    const std::vector<Proposal> proposals = message.proposals();
    Section("Next");
    if (message.state == MessageState::kFailed && proposals.empty()) Item("mailcell retry " + id);
    bool unknown = false;
    for (const Proposal& proposal : proposals) {
      const bool named_alike = std::ranges::count(proposals, proposal.name(), &Proposal::name) > 1;
      const std::string which =
          message.actions.empty()
              ? ""
              : " --proposal " + (named_alike ? ShortId(proposal.id) : proposal.name());
      if (proposal.state == ProposalState::kPending) {
        Item(fmt::format("mailcell approve {} --revision {}{}", id, message.revision, which));
      } else if (proposal.state == ProposalState::kFailed) {
        Item(fmt::format("mailcell retry {}{}", id, which));
      } else if (proposal.state == ProposalState::kUnknown) {
        unknown = true;
        Item(fmt::format("mailcell confirm {}{}", id, which));
        Item(fmt::format("mailcell retry {}{} --send-again", id, which));
      }
    }
    if (!message.heading.requester.empty() && !unknown) Item("mailcell edit " + id);
    Item("mailcell reject " + id);
  }

  Extent extent_;
  std::size_t columns_;
  std::string out_;
};

}  // namespace

std::string MessageText(const Message& message, Extent extent, std::size_t columns) {
  return Page(extent, columns).Render(message);
}

}  // namespace mailcell
