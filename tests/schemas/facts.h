// All that a store says about its content, one fact a line. It compiles against the code of every
// schema, so that what an old commit read can be compared with what is read today.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "base/crypto.h"
#include "storage/queue/store.h"

// The schema of the code that this is compiled with.
#ifndef SCHEMA
#define SCHEMA 999
#endif
#if SCHEMA >= 3
#include "storage/queue/account_store.h"
#endif

#if SCHEMA == 999
#include "tests/support/results.h"
#endif

namespace mailcell::schemas {

// tests/schemas/remake has no GoogleTest.
#if SCHEMA != 999
inline void Must(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.error().message);
}

template <typename T>
T Must(Result<T> result) {
  if (!result.ok()) throw std::runtime_error(result.error().message);
  return *std::move(result);
}
#endif

inline std::vector<storage::Ticket> AllMessages(storage::Store& store) {
#if SCHEMA >= 3
  return Must(store.queue().List({.with_finished = true}));
#else
  return Must(store.queue().List(storage::Store::Listing::kAll));
#endif
}

#if SCHEMA >= 6
using Place = storage::StorageSettings;
#else
using Place = std::string;
#endif

class Facts {
 public:
  explicit Facts(const Place& place) {
    const auto store = Must(storage::Store::Open(place, storage::Store::IfMissing::kFail));
    const std::vector<storage::Ticket> messages = AllMessages(*store);
    Add("messages", messages.size());
    for (const storage::Ticket& listed : messages) {
      about_ = listed.id + ' ';
      Add("raw", Sha256Hex(Must(store->queue().RawMail(listed.id))));
      AddMessage(Must(store->queue().Get(listed.id)));
#if SCHEMA >= 2
      for (const ThreadEntry& entry : Must(store->jobs().Thread(listed.id))) {
        Add("thread", entry.id, entry.ours, entry.text);
      }
#endif
    }
    about_.clear();
    for (const storage::AuditEntry& entry : Must(store->audit().Entries(""))) {
      Add("audit", entry.seq, entry.at.time_since_epoch().count(), entry.message_id, entry.event,
          entry.actor, entry.hash);
      for (const auto& [key, value] : entry.detail) Add("detail", entry.seq, key, value);
    }
    Add("chain", Must(store->audit().Verify()).hash);
#if SCHEMA >= 2
    for (const storage::Correction& one : Must(store->queue().Corrections(""))) {
      Add("correction", one.subject, one.text, one.category);
    }
    for (const storage::PastAnswer& one :
         Must(store->jobs().PastAnswers("support@shop.test", 100))) {
      // Whether the built-in model's own replies count is a rule of the code, and has changed.
      if (one.subject != "old answer") continue;
      Add("past_answer", one.correspondent, one.subject, one.question, one.answer);
    }
#endif
#if SCHEMA >= 3
    Add("bookmark", Must(store->outbox().Cursor("sent")));
    const auto accounts = Must(storage::AccountStore::Open(place));
    for (const storage::WebAccount& one : Must(accounts->List())) {
      Add("account", one.name, one.password_hash, Join(one.mailboxes, " "));
    }
    Add("session", Must(accounts->OwnerOfSession("token")).value_or(storage::WebAccount()).name);
#endif
  }

  const std::vector<std::string>& lines() const { return lines_; }

 private:
  template <typename... Values>
  void Add(std::string_view name, const Values&... values) {
    std::string line = about_ + std::string(name);
    ((line += fmt::format(" [{}]", values)), ...);
    for (char& c : line) c = c == '\n' ? '~' : c;
    lines_.push_back(std::move(line));
  }

  void AddMessage(const storage::Ticket& m) {
    Add("state", m.mailbox, Name(m.state), m.revision, m.problem, Name(m.verdict), m.size,
        m.received_at.time_since_epoch().count(), m.reply_from);
    const storage::Envelope& e = m.envelope;
    Add("envelope", e.sender, e.client_address, e.helo, e.tls_version, e.authenticated_as,
        e.queue_id);
    for (const std::string& recipient : m.recipients) Add("recipient", recipient);
    const storage::HeaderFacts& h = m.headers;
    Add("heading", h.from_name, h.from_address, h.reply_to, h.subject, h.message_id, Name(h.origin),
        h.requester);
    for (const std::string& id : h.references) Add("reference", id);
    Add("has", m.cell.has_value(), m.triage.has_value(), m.report.has_value(), m.reply.has_value(),
        m.previews.size());
    if (m.cell) Add("cell", m.cell->id, m.cell->vmm, m.cell->accel, m.cell->run_ms);
    if (const auto& t = m.triage) {
      Add("triage", t->category, t->confidence, t->unsure, t->note, Name(t->urgency), t->language,
          t->summary);
      for (const auto& [name, value] : t->fields) Add("field", name, value);
    }
    if (m.report) AddReport(*m.report);
    for (const PngPreview& p : m.previews) {
      Add("preview", p.where, p.page, p.width, p.height, Sha256Hex(p.png));
    }
    if (m.reply) AddProposal(*m.reply);
#if SCHEMA >= 2
    Add("agent", m.triaged_by, m.corrected_category, h.flagged_as_spam, m.actions.size());
    for (const storage::Proposal& action : m.actions) AddProposal(action);
    for (const LookupRecord& one : m.evidence.lookups) {
      Add("lookup", ToText(one.call), one.rows.columns.at(0), one.rows.values.at(0).at(0));
    }
    for (const Passage& one : m.evidence.passages) Add("passage", one.source, one.text, one.cited);
#endif
#if SCHEMA >= 3
    Add("desk", h.verified, m.notice, m.newer_id, m.unedited.value_or(""));
#endif
  }

  void AddReport(const Report& report) {
    Add("report", report.subject, report.text, report.new_text, report.hidden_text, report.unread);
    AddFiles(report.attachments, "");
    for (const Link& link : report.links) Add("link", link.url, Name(link.status));
    for (const Finding& f : report.findings)
      Add("finding", f.code, Name(f.severity), f.where, f.detail);
  }

  void AddFiles(const std::vector<Attachment>& files, const std::string& folder) {
    for (const Attachment& f : files) {
      Add("attachment", folder + f.filename, f.type, f.size, f.sha256, Name(f.status), f.text);
      AddFiles(f.children, folder + f.filename + '/');
    }
  }

  void AddProposal(const storage::Proposal& p) {
    Add("proposal", p.id, p.revision, Name(p.state), p.author, p.from, p.to, p.subject, p.body);
#if SCHEMA >= 2
    Add("outcome", p.id, p.outcome);
#endif
#if SCHEMA >= 3
    Add("approved_by", p.id, p.approved_by());
    Add("override", p.id, p.override_reason);
    for (const storage::ReplyFile& file : p.files)
      Add("file", p.id, file.name, file.size, file.sha256);
    if (const auto& a = p.action) {
      Add("call", p.id, ToText(a->call));
      Add("needs", p.id, a->approvals_needed, a->needs_verified_sender, a->once_key,
          a->destination);
    }
#else
    Add("approved_by", p.id, p.approved_by);
#endif
#if SCHEMA == 2
    if (p.action) Add("call", p.id, ToText(*p.action));
#endif
  }

  std::string about_;
  std::vector<std::string> lines_;
};

}  // namespace mailcell::schemas
