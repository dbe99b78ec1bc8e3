#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell::mail {

// An address that is safe in a header, in an SMTP command and as an argument of sendmail(1).
// That is less than RFC 5321 allows: no address literal, no route, no local part that names a
// file or a pipe, and no brackets, escapes or second @ in a quoted one.
class Address {
 public:
  // Takes `local@domain`, with or without angle brackets.
  static std::optional<Address> Parse(std::string_view text);

  const std::string& local() const { return local_; }
  // In lower case, and as A-labels if it is international.
  const std::string& domain() const { return domain_; }
  std::string text() const { return local_ + '@' + domain_; }
  // As a header or an SMTP command must have it: a local part with a stray dot is in quotes.
  std::string wire() const;
  // Equal for addresses that differ only in letter case.
  std::string key() const;

 private:
  Address() = default;

  std::string local_;
  std::string domain_;
};

// The form that Address::domain has, or nothing if `text` is no domain name.
std::optional<std::string> ParseDomain(std::string_view text);

struct NamedAddress {
  std::string name;     // Unquoted, with its encoded words still encoded.
  std::string address;  // As written. It may not be valid.
};

// The mailboxes of a From, Reply-To or To value, groups flattened (RFC 5322, 3.4).
std::vector<NamedAddress> ParseAddressList(std::string_view value);

}  // namespace mailcell::mail
