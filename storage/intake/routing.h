// Which mailbox an address belongs to.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/mail/address.h"
#include "storage/queue/gate.h"

namespace mailcell::storage::intake {

// Among the trusted services, it stands for one that does not name itself, as Microsoft 365.
inline constexpr std::string_view kUnnamedService = "(unnamed)";

// A pattern is an address, or "@domain" for every address there, as ParsePattern gives it.
struct Mailbox {
  std::string address;  // A pattern, and the mailbox's name.
  std::vector<std::string> aliases;
  std::vector<std::string> contact_forms;  // From addresses whose Reply-To names the requester.
  std::string reply_from;  // Empty for a catch-all, which replies from the address written to.
  std::vector<std::string> trusted_services;  // Authserv-ids, in lower case.
  std::optional<GatePolicy> gate;
};

std::optional<std::string> ParsePattern(std::string_view text);

// An address of the envelope. It is only compared and shown, so any local part will do: whatever
// the MTA would deliver must not slip past us.
struct Recipient {
  std::string local;
  std::string domain;

  static std::optional<Recipient> Parse(std::string_view text);
  std::string text() const { return local + '@' + domain; }
};

// A RCPT command, and what the MTA says of it. Not every MTA says anything.
struct Rcpt {
  std::string written;
  std::string resolved;  // Covers the forms that only the MTA can read, such as a bang path.
  std::string mailer;    // Such as "local".
};

// The address of ours that the MTA delivers to the same place as this one, if there is one.
using Respell = std::function<std::optional<Recipient>(const Rcpt&)>;

class Router {
 public:
  explicit Router(std::vector<Mailbox> mailboxes) : mailboxes_(std::move(mailboxes)) {}

  // The closest match wins: the address itself, then without its +tag, then its domain.
  const Mailbox* Route(const Recipient& recipient) const;
  // The recipient of a RCPT command, if it is ours. `respell` outranks a catch-all.
  std::optional<Recipient> Recognise(const Rcpt& rcpt, const Respell& respell) const;
  // True for the addresses that our mailboxes list or reply from. A catch-all's domain is not
  // enough, since colleagues write from it.
  bool IsOurs(const mail::Address& address) const;
  // True for any address in the domain of a mailbox, or of one of its aliases.
  bool IsColleague(const mail::Address& address) const;
  const std::vector<Mailbox>& mailboxes() const { return mailboxes_; }

 private:
  const Mailbox* Find(const std::string& pattern) const;
  const Mailbox* FindListed(const Recipient& recipient) const;

  std::vector<Mailbox> mailboxes_;
};

}  // namespace mailcell::storage::intake
