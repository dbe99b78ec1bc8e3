#include "storage/intake/routing.h"

#include <algorithm>

#include "base/mail/subject.h"
#include "base/text.h"

namespace mailcell::storage::intake {

std::optional<std::string> ParsePattern(std::string_view text) {
  text = Trim(text);
  if (text.starts_with('@')) {
    const std::optional<std::string> domain = mail::ParseDomain(text.substr(1));
    return domain ? std::optional('@' + *domain) : std::nullopt;
  }
  const std::optional<mail::Address> address = mail::Address::Parse(text);
  return address ? std::optional(address->key()) : std::nullopt;
}

std::optional<Recipient> Recipient::Parse(std::string_view text) {
  if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.size() - 2);
  // A source route is accepted and ignored (RFC 5321, 4.1.1.3).
  if (text.starts_with('@')) text.remove_prefix(text.find(':') + 1);
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos) return std::nullopt;
  std::optional<std::string> domain = mail::ParseDomain(text.substr(at + 1));
  if (!domain) return std::nullopt;
  std::string local = mail::TidyHeaderText(text.substr(0, at));
  std::erase_if(local, [](char c) { return c == '"' || c == '\\'; });
  return Recipient{std::move(local), *std::move(domain)};
}

const Mailbox* Router::Find(const std::string& pattern) const {
  const auto found = std::ranges::find_if(mailboxes_, [&](const Mailbox& mailbox) {
    return mailbox.address == pattern || std::ranges::count(mailbox.aliases, pattern) > 0;
  });
  return found == mailboxes_.end() ? nullptr : &*found;
}

const Mailbox* Router::FindListed(const Recipient& recipient) const {
  const std::string local = ToLower(recipient.local);
  if (const Mailbox* exact = Find(local + '@' + recipient.domain)) return exact;
  const std::string untagged = local.substr(0, local.find('+'));
  return untagged.empty() ? nullptr : Find(untagged + '@' + recipient.domain);
}

const Mailbox* Router::Route(const Recipient& recipient) const {
  const Mailbox* listed = FindListed(recipient);
  return listed != nullptr ? listed : Find('@' + recipient.domain);
}

std::optional<Recipient> Router::Recognise(const Rcpt& rcpt, const Respell& respell) const {
  const std::string& resolved = rcpt.resolved;
  std::optional<Recipient> plain = Recipient::Parse(rcpt.written);
  std::optional<Recipient> read = Recipient::Parse(resolved);
  // Only the MTA knows where a route or a comment leads.
  const bool routed = !plain || plain->local.find_first_of("%!@(") != std::string::npos;
  if (!routed && FindListed(*plain) != nullptr) return plain;
  if (read && FindListed(*read) != nullptr) return read;
  std::optional<Recipient> respelled = respell(rcpt);
  for (const std::optional<Recipient>& recipient : {plain, read}) {
    const Mailbox* mailbox = recipient ? Route(*recipient) : nullptr;
    if (mailbox != nullptr && (!respelled || Route(*respelled) == mailbox)) return recipient;
  }
  if (respelled) return respelled;
  // Sendmail names a local user without a domain. A plain address has told us its own.
  if (!routed || resolved.empty() || Contains(resolved, "@")) return std::nullopt;
  for (const Mailbox& mailbox : mailboxes_) {
    auto local = Recipient::Parse(resolved + mailbox.address.substr(mailbox.address.rfind('@')));
    if (local && Route(*local) != nullptr) return local;
  }
  return std::nullopt;
}

bool Router::IsOurs(const mail::Address& address) const {
  return FindListed({address.local(), address.domain()}) != nullptr ||
         std::ranges::any_of(mailboxes_, [&](const Mailbox& mailbox) {
           return EqualsIgnoreCase(mailbox.reply_from, address.text());
         });
}

bool Router::IsColleague(const mail::Address& address) const {
  const auto in_domain = [&](const std::string& pattern) {
    return pattern.ends_with('@' + address.domain());
  };
  return std::ranges::any_of(mailboxes_, [&](const Mailbox& mailbox) {
    return in_domain(mailbox.address) || in_domain(mailbox.reply_from) ||
           std::ranges::any_of(mailbox.aliases, in_domain);
  });
}

}  // namespace mailcell::storage::intake
