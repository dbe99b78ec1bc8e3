// One connection from the MTA, and the mail that is under way on it.
#pragma once

#include <atomic>
#include <map>
#include <string>
#include <vector>

#include <libmilter/mfapi.h>

#include "milter/gate.h"
#include "milter/settings.h"
#include "storage/intake/intake.h"

namespace mailcell::milter {

struct MilterContext {
  const MilterSettings* settings = nullptr;
  storage::Spool* spool = nullptr;
  const storage::intake::Intake* intake = nullptr;
  const storage::intake::Respell* respell = nullptr;
  Drain* drain = nullptr;
  Gate* gate = nullptr;
  std::atomic<std::int64_t> stored = 0;
  // Of mail that could not be stored, so the store cannot count it.
  std::atomic<std::int64_t> deferred = 0;
  std::atomic<std::int64_t> passed = 0;
  std::atomic<std::int64_t> unstored_at = 0;  // The last of those, in milliseconds since 1970.

  void NoteUnstored(std::atomic<std::int64_t>& count) {
    ++count;
    unstored_at = Now().time_since_epoch().count();
  }
};

// libmilter's functions take strings that they do not change as char*.
inline char* Mutable(const char* text) { return const_cast<char*>(text); }

// Its callbacks run one at a time, though not always on one thread.
class Connection {
 public:
  Connection(SMFICTX* session, MilterContext& context) : session_(session), context_(&context) {}

  void set_exact_headers(bool exact) { exact_headers_ = exact; }

  sfsistat Connect(const sockaddr* client);
  sfsistat Helo(const char* name);
  sfsistat From(std::string_view sender);
  sfsistat To(const std::string& text);
  // Called at every step of the content, since not every MTA announces DATA.
  sfsistat Append(std::string_view bytes);
  sfsistat Header(std::string_view name, std::string_view value);
  sfsistat EndOfHeader();
  sfsistat EndOfMessage();
  sfsistat Abort() { return End(SMFIS_CONTINUE); }

 private:
  struct Mail {
    std::string sender;
    std::string authenticated_as;
    std::vector<storage::intake::Recipient> recipients;  // Only ours.
    std::size_t all_recipients = 0;
    // All of them, for as long as this may be a colleague's answer to a message in the queue.
    std::vector<std::string> answered;
    std::string raw;
    std::string unstorable;             // Why `raw` is no longer collected, if so.
    std::map<std::string, int> forged;  // How often each of our own fields came with the mail.
    Drain::Pass pass;

    bool IsOthers() const { return recipients.empty() && answered.empty(); }
  };
  using Fields = std::vector<std::pair<const char*, std::string>>;

  std::string RawMacro(const char* name) const;
  std::string Macro(const char* name) const;
  std::optional<storage::GatePolicy> Policy() const;
  bool MayPassUnstored() const;
  void TakeColleaguesAnswer(const storage::Envelope& envelope);
  sfsistat Enforce(const storage::GateDecision& decision, const std::vector<std::string>& ids);
  sfsistat CannotStore(const std::string& reason, const std::vector<std::string>& ids = {});
  // Replaces the fields of ours that came with the mail, and lets it go on.
  sfsistat Deliver(const std::vector<std::string>& ids, Fields fields = {});
  sfsistat Defer(std::string_view reason);
  sfsistat Refuse(const char* code, const char* status, const char* text);
  sfsistat End(sfsistat status);

  SMFICTX* session_;
  MilterContext* context_;
  bool exact_headers_ = false;  // Values come, and go, with their leading space.
  std::string client_address_;
  std::string helo_;
  std::string tls_version_;
  Mail mail_;
};

}  // namespace mailcell::milter
