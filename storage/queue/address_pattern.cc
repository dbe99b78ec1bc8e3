#include "storage/queue/address_pattern.h"

#include <algorithm>

#include "base/mail/address.h"
#include "base/text.h"

namespace mailcell::storage::inline queue {
namespace {

// Of either part of an address.
constexpr std::size_t kLongestPart = 254;

std::string BareLocalPart(std::string_view text) {
  std::string local = ToLower(text);
  std::erase_if(local, [](char c) { return c == '"' || c == '\\'; });
  return local;
}

}  // namespace

AddressPattern::AddressPattern(std::string_view text) {
  if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.size() - 2);
  // A source route.
  if (text.starts_with('@')) text.remove_prefix(text.find(':') + 1);
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos) return;
  local_ = BareLocalPart(text.substr(0, at));
  // A plus at the start is that of a telephone number.
  local_ = local_.substr(0, local_.find('+', 1));
  domain_ = mail::ParseDomain(text.substr(at + 1)).value_or("");
}

bool AddressPattern::Matches(std::string_view address) const {
  const AddressPattern other(address);
  return !domain_.empty() && other.domain_ == domain_ && (local_.empty() || other.local_ == local_);
}

bool AddressPattern::OccursIn(std::string_view text) const {
  if (domain_.empty()) return false;
  for (std::size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    const std::size_t start = at - std::min(at, kLongestPart);
    if (LocalEnds(text.substr(start, at - start)) &&
        DomainBegins(text.substr(at + 1, kLongestPart)))
      return true;
  }
  return false;
}

bool AddressPattern::international() const { return Contains(domain_, "xn--"); }

bool AddressPattern::LocalEnds(std::string_view text) const {
  const std::string before = BareLocalPart(text);
  const std::size_t tagged = before.rfind(local_ + '+');
  return before.ends_with(local_) ||
         (tagged != std::string::npos &&
          before.find_first_of(" \t\r\n<>(),;:@", tagged + local_.size()) == std::string::npos);
}

bool AddressPattern::DomainBegins(std::string_view text) const {
  if (StartsWithIgnoreCase(text, domain_)) return true;
  if (!international()) return false;
  // Punctuation that is not ASCII may follow, so any end is tried.
  for (text = text.substr(0, text.find_first_of(" \t\r\n<>\"@")); !IsAscii(text);
       text.remove_suffix(1)) {
    if (mail::ParseDomain(text) == domain_) return true;
  }
  return false;
}

}  // namespace mailcell::storage::inline queue
