// The one way into the queue, for mail from any source.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "storage/intake/routing.h"
#include "storage/queue/spool.h"

namespace mailcell::storage::intake {

// What we add to a mail that we have stored.
inline constexpr const char* kIdField = "X-Mailcell-Id";

// Stored once for each mailbox that the recipients reach.
struct FromMta {
  Envelope envelope;
  std::vector<Recipient> recipients;
  SpoolTerms terms;
};

enum class ImportAs {
  kNew,
  kHistory,  // Read and filed as closed. It is the team's own if it is from a mailbox and was never
             // received.
  kSentHistory,  // The same, and the team's own whatever its From.
};

struct FromFile {
  Mailbox mailbox;
  std::string actor;
  ImportAs as = ImportAs::kNew;
};

// Only for mail that is known to be a colleague's: its sender logged in, or it lies in the team's
// Sent folder. It joins the thread that it answers and closes the draft, or else is not stored.
struct FromColleague {
  Envelope envelope;
  std::vector<std::string> recipients;  // Of the envelope. If none, those of the header are taken.
};

using Source = std::variant<FromMta, FromFile, FromColleague>;

// Any thread may call.
class Intake {
 public:
  Intake(Spool& spool, std::vector<Mailbox> mailboxes)
      : spool_(&spool), router_(std::move(mailboxes)) {}

  // Commits `raw`, unless it is there already. One result for each mailbox that has it.
  Result<std::vector<Spooled>> Admit(std::string_view raw, const Source& source) const {
    return std::visit([&](const auto& from) { return Take(raw, from); }, source);
  }
  // Whether Admit would keep a colleague's mail. Needs no more of it than its header.
  Result<bool> IsAnswer(std::string_view raw, const std::vector<std::string>& recipients) const;
  const Router& router() const { return router_; }

 private:
  Result<std::vector<Spooled>> Take(std::string_view raw, const FromMta& from) const;
  Result<std::vector<Spooled>> Take(std::string_view raw, const FromFile& from) const;
  Result<std::vector<Spooled>> Take(std::string_view raw, const FromColleague& from) const;

  Spool* spool_;
  Router router_;
};

}  // namespace mailcell::storage::intake
