// The settings of the machine's Sendmail, as sendmail.cf gives them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell::app::mta {

inline constexpr const char* kSendmailCf = "/etc/mail/sendmail.cf";

// "S=unix:/path, F=T" or "S:30s;R:30s". Sendmail knows a field by its first letter.
using SendmailFields = std::map<char, std::string>;
SendmailFields ParseSendmailFields(std::string_view text, char separator, char equals);

struct SendmailSettings {
  std::map<std::string, std::string> options;     // By their names in lower case.
  std::map<std::string, SendmailFields> filters;  // All that are defined, also those not in use.
  std::vector<SendmailFields> daemons;
  std::vector<std::string> local_domains;
  std::vector<std::string> local_domain_files;
  std::vector<std::string> virtual_users;  // The words that define the map: class, flags, file.

  // Empty if it is not set.
  std::string Option(std::string_view name) const;
};

SendmailSettings ParseSendmailCf(std::string_view text);

// Divided at commas, semicolons and white space.
std::vector<std::string> SendmailList(std::string_view value);

}  // namespace mailcell::app::mta
