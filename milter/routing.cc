#include "milter/routing.h"

#include <algorithm>

#include "base/text.h"

namespace mailcell {

std::optional<std::string> ParsePattern(std::string_view text) {
  text = Trim(text);
  if (text.starts_with('@')) {
    const std::optional<std::string> domain = ParseDomain(text.substr(1));
    return domain ? std::optional('@' + *domain) : std::nullopt;
  }
  const std::optional<Address> address = Address::Parse(text);
  return address ? std::optional(address->key()) : std::nullopt;
}

const Mailbox* Router::Find(const std::string& pattern) const {
  const auto found = std::ranges::find_if(mailboxes_, [&](const Mailbox& mailbox) {
    return mailbox.address == pattern || std::ranges::count(mailbox.aliases, pattern) > 0;
  });
  return found == mailboxes_.end() ? nullptr : &*found;
}

const Mailbox* Router::FindListed(const Address& address) const {
  if (const Mailbox* exact = Find(address.key())) return exact;
  const std::string& local = address.local();
  return Find(ToLower(local.substr(0, local.find('+'))) + '@' + address.domain());
}

const Mailbox* Router::Route(const Address& recipient) const {
  const Mailbox* listed = FindListed(recipient);
  return listed != nullptr ? listed : Find('@' + recipient.domain());
}

bool Router::IsOurs(const Address& address) const {
  return (FindListed(address) != nullptr && !address.local().starts_with('+')) ||
         std::ranges::any_of(mailboxes_, [&](const Mailbox& mailbox) {
           return EqualsIgnoreCase(mailbox.reply_from, address.text());
         });
}

}  // namespace mailcell
