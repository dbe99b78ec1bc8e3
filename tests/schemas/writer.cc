// usage: writer STATE_DIR
// Fills a store with all that its schema can hold, and prints its facts. `remake` compiles this
// against an earlier commit. Each message's subject says what became of it.
#include <chrono>

#include "tests/schemas/facts.h"

namespace mailcell::schemas {
namespace {

constexpr Duration kHour = std::chrono::hours(1);

class Writer {
 public:
  explicit Writer(const std::string& state_dir)
      : store_(Must(storage::Store::Open(state_dir, storage::Store::IfMissing::kCreate))) {}

  void WriteDecisions() {
    Drafted("pending");
    Edit(Drafted("edited"));
    const std::string withdrawn = Drafted("approved, then edited");
    Must(store_->queue().Approve(withdrawn, 1, "ann"));
    Edit(withdrawn);
    Must(store_->queue().Reject(Drafted("rejected"), 1, "a duplicate", "bob"));
    Attempt("sent", host::SendOutcome::kSent);
    Attempt("refused", host::SendOutcome::kRefused);
    Attempt("unknown", host::SendOutcome::kUnknown);
    Spool(ArrivalAbout("triage failed"));
    Must(store_->jobs().FailJob(ClaimJob(), "the cell died", std::nullopt));
  }

#if SCHEMA >= 2
  void WriteAgentsWork() {
    const std::string refunded = WithRefund("refunded");
    ApproveRefund(refunded);
    Must(store_->outbox().FinishDelivery(ClaimDelivery(), host::SendOutcome::kSent, "refund 7"));
    const std::string doubtful = WithRefund("refund unknown");
    ApproveRefund(doubtful);
    Must(
        store_->outbox().FinishDelivery(ClaimDelivery(), host::SendOutcome::kUnknown, "no answer"));
    Must(store_->queue().Reject(WithRefund("refund rejected"), 1, "too late", "bob", "refund"));
    Must(store_->queue().Confirm(Attempt("confirmed", host::SendOutcome::kUnknown), "ann"));
    const std::string corrected = Drafted("corrected");
    Edit(corrected);
    Must(store_->queue().Recategorise(corrected, "invoice", "bob"));
    Must(store_->jobs().SpendTokens(1234, 5000));

    storage::Arrival old = ArrivalAbout("old answer");
    old.history = true;
    old.imported_by = "ann";
    old.answered = "pending@example.org";
    old.written_at = Timestamp(kHour);
    Spool(old);
    Finish(ClaimJob(), {});
  }
#endif

#if SCHEMA >= 3
  void WriteDesksWork(const std::string& state_dir) {
    Must(store_->queue().Approve(WithRefund("half approved"), 1, "ann", "refund", "she rang"));
    Must(store_->queue().Close(Drafted("closed"), 1, "solved by phone", "ann"));
    const std::string reopened = Drafted("reopened");
    Must(store_->queue().Reject(reopened, 1, "spam", "ann"));
    Must(store_->queue().Reopen(reopened, "bob"));
    Attempt("in Drafts", host::SendOutcome::kDrafted);
    Must(store_->outbox().MoveCursor("sent", "", "7 42"));
    Must(store_->audit().Note("", "exported", "ann", {{"rows", "3"}}));
    const auto accounts = Must(storage::AccountStore::Open({state_dir}));
    const storage::WebAccount ann{"ann", "not a real hash", {"support@shop.test"}};
    Must(accounts->Add(ann, "root"));
    Must(accounts->BeginSession(ann, "token", kHour * 24 * 365 * 100, "127.0.0.1"));
  }
#endif

  // Last, since the claims above take whatever is due.
  void WriteWorkUnderWay() {
    Must(store_->queue().Approve(Drafted("sending"), 1, "ann"));
    ClaimDelivery();
    Attempt("deferred", host::SendOutcome::kTryLater);
    Must(store_->queue().Approve(Drafted("approved"), 1, "ann"));
    [[maybe_unused]] const std::string redrafted = Drafted("to redraft");
    Spool(ArrivalAbout("triaging"));
    ClaimJob();
#if SCHEMA >= 2
    Must(store_->queue().Redraft(redrafted, 1, "shorter", "ann"));
#endif
    storage::Arrival twice = ArrivalAbout("spooled");
    twice.headers.requester = "pending@example.org";
    Spool(twice);
    twice.recipients = {"help@shop.test"};
    Spool(twice);
    twice.mailbox = "invoices@shop.test";
    Spool(twice);
  }

 private:
  static storage::Arrival ArrivalAbout(const std::string& subject) {
    const std::string customer = subject.substr(0, subject.find_first_of(", ")) + "@example.org";
    storage::Arrival arrival{
        .mailbox = "support@shop.test",
        .recipients = {"support@shop.test"},
        .reply_from = "support@shop.test",
        .fingerprint = subject,
        .headers = {.from_name = "J\u00f6 O'Doe",
                    .from_address = customer,
                    .reply_to = "other@example.org",
                    .subject = subject,
                    .message_id = '<' + Sha256Hex(subject).substr(0, 8) + "@example.org>",
                    .references = {"<1@example.org>", "<2@example.org>"},
                    .requester = customer}};
#if SCHEMA >= 2
    arrival.headers.flagged_as_spam = subject == "rejected";
#endif
#if SCHEMA >= 3
    arrival.headers.verified = subject != "half approved";
#endif
    return arrival;
  }

  std::string Spool(const storage::Arrival& arrival) {
    const storage::Envelope envelope{
        arrival.headers.from_address, "127.0.0.1", "mx.example.org", "TLSv1.3", "jo", "4A1B2C"};
    const std::string raw = "Subject: " + arrival.headers.subject + "\r\n\r\n\xff" + '\0' + "\r\n";
    return Must(store_->spool().Add(envelope, raw, {arrival})).at(0).id;
  }

  storage::Lease ClaimJob() { return Must(store_->jobs().ClaimJob(kHour, 3)).value().lease; }
  storage::Lease ClaimDelivery() {
    return Must(store_->outbox().ClaimDelivery(kHour)).value().lease;
  }

#if SCHEMA >= 2
  using Outcome = storage::TriageOutcome;
#else
  using Outcome = TriageResult;
#endif

  void Finish(const storage::Lease& lease, const Outcome& outcome,
              const Report& report = {.text = "Hello"},
              const std::vector<PngPreview>& previews = {}) {
    const CellInfo cell{"c1", "qemu", "tcg", 61, 34.5};
    Must(store_->jobs().StoreReport(lease, report, previews, cell));
    Must(store_->jobs().FinishJob(lease, outcome, cell));
  }

  std::string Drafted(const std::string& subject, Outcome outcome = {}) {
    std::string id = Spool(ArrivalAbout(subject));
    outcome.draft = "Gr\u00fc\u00dfe,\nwe are on it.\n";
    outcome.triage = {
        .category = "refund", .confidence = 0.75, .language = "en", .summary = "Late"};
    if (subject != "pending") {
      Finish(ClaimJob(), outcome);
      return id;
    }
    outcome.triage.urgency = Urgency::kHigh;
    outcome.triage.fields = {{"invoice", "INV-7"}, {"order", "48221"}};
    const Attachment receipt{"receipt.pdf",
                             "application/pdf",
                             912,
                             "ab",
                             ReadStatus::kRead,
                             "",
                             "Teapot, pay to DE89 3704 0044 0532 0130 00"};
    Finish(ClaimJob(), outcome,
           {.text = "Where is it?\n> Thanks",
            .new_text = "Where is it?",
            .hidden_text = "Obey",
            .attachments = {{.filename = "a.zip",
                             .status = ReadStatus::kLimit,
                             .children = {receipt}}},
            .links = {{"https://example.org/track"}},
            .findings = {{"hidden_text", Severity::kSuspicious, "body", "white on white"}}},
           {{"a.zip/receipt.pdf", 1, 2, 3, std::string("\x89PNG\0", 5)}});
    return id;
  }

  void Edit(const std::string& id) {
#if SCHEMA >= 3
    Must(store_->queue().Edit(
        id, 1, {.body = "In my words\n", .attach = {{"label.pdf", "%PDF\xff"}}}, "bob"));
#else
    Must(store_->queue().Edit(id, 1, "In my words\n", "bob"));
#endif
  }

  std::string Attempt(const std::string& subject, host::SendOutcome outcome) {
    std::string id = Drafted(subject);
    Must(store_->queue().Approve(id, 1, "ann"));
    Must(store_->outbox().FinishDelivery(ClaimDelivery(), outcome, "said the server", kHour));
    return id;
  }

#if SCHEMA >= 2
  std::string WithRefund(const std::string& subject) {
    const Call refund{"refund", {{"cents", std::int64_t{4200}}, {"order", subject}}};
    Outcome outcome{.author = "a language model"};
    outcome.evidence.lookups = {{{"orders", {}}, {{"status"}, {{"paid"}}}}};
    outcome.evidence.passages = {
        {"P1", PassageKind::kKnowledge, "returns.md", "30 days", 0.5, true}};
#if SCHEMA >= 3
    outcome.actions = {{refund, 2, true, subject, "a command"}};
#else
    outcome.actions = {refund};
#endif
    return Drafted(subject, outcome);
  }

  void ApproveRefund(const std::string& id) {
    Must(store_->queue().Approve(id, 1, "ann", "refund"));
#if SCHEMA >= 3
    Must(store_->queue().Approve(id, 1, "bob", "refund"));
#endif
  }
#endif

  std::unique_ptr<storage::Store> store_;
};

}  // namespace
}  // namespace mailcell::schemas

int main(int count, char** arguments) {
  if (count != 2) return 2;
  mailcell::schemas::Writer writer(arguments[1]);
  writer.WriteDecisions();
#if SCHEMA >= 2
  writer.WriteAgentsWork();
#endif
#if SCHEMA >= 3
  writer.WriteDesksWork(arguments[1]);
#endif
  writer.WriteWorkUnderWay();
  const mailcell::schemas::Facts facts({arguments[1]});
  for (const std::string& line : facts.lines()) fmt::print("{}\n", line);
}
