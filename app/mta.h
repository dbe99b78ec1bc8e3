// Advice on joining the operator's MTA. mailcell reads its settings and never changes them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/config/config.h"

namespace mailcell {

struct PostfixSettings {
  std::string queue_directory = "/var/spool/postfix";
  std::string mail_owner = "postfix";
  bool chrooted = false;
  // smtpd_milters and non_smtpd_milters, as written and with their $names expanded.
  std::map<std::string, std::string> written;
  std::map<std::string, std::string> expanded;
};

// Nothing if there is no Postfix to ask.
std::optional<PostfixSettings> AskPostfix();
std::vector<std::string> ListsThatLack(const PostfixSettings& postfix, const MilterSocket& socket);

// Fails if Postfix could not connect to the socket, as far as that can be told yet.
Status CheckReachable(const PostfixSettings& postfix, const MilterSocket& socket);

// Indented lines that append us to the milters that the MTA has, and that undo it.
std::string MtaAdvice(const MilterSocket& socket);
// Indented commands that make the directories which the service cannot make for itself.
std::string DirectoryAdvice(const Config& config, const std::string& user);

// Quoted, if a shell would not take it as one word.
std::string ShellWord(std::string_view text);

}  // namespace mailcell
