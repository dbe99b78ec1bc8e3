// The settings of the machine's Postfix, as postconf(1) gives them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "milter/socket.h"

namespace mailcell::app::mta {

// The second covers mail from sendmail(1), such as a contact form's.
inline constexpr std::array kMilterLists{"smtpd_milters", "non_smtpd_milters"};

using NamedValues = std::map<std::string, std::string>;

struct PostfixSettings {
  NamedValues written;   // main.cf, with the defaults.
  NamedValues expanded;  // The same, with $names expanded.
  NamedValues services;  // The -o options of master.cf, as "smtp/inet/smtpd_milters".
  std::string queue_directory = "/var/spool/postfix";
  std::string mail_owner = "postfix";
  bool chrooted = false;

  // Expanded. Empty if this version has no such setting.
  std::string Get(const std::string& name) const;
};

// An item of a list of milters.
struct PostfixMilter {
  std::string address;
  NamedValues options;  // They override the milter_* settings, and are named without the prefix.

  std::string text() const;
};

// Nothing if there is no Postfix to ask.
std::optional<PostfixSettings> AskPostfix();

// Divided at commas and white space, but not inside braces.
std::vector<std::string> PostfixList(std::string_view value);
std::vector<PostfixMilter> ParseMilters(std::string_view value);
// True also if the address would be right only with the chroot switched the other way.
bool NamesSocket(const PostfixSettings& postfix, const PostfixMilter& milter,
                 const milter::MilterSocket& socket);

// Fails if Postfix could not connect to the socket, as far as that can be told yet.
Status CheckReachable(const PostfixSettings& postfix, const milter::MilterSocket& socket);

}  // namespace mailcell::app::mta
