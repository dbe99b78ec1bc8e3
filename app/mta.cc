#include "app/mta.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/accounts.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell {
namespace {

// The second covers mail from sendmail(1), such as a contact form's.
constexpr std::array kMilterLists{"smtpd_milters", "non_smtpd_milters"};

std::optional<std::string> Postconf(const std::string& program, const char* flags,
                                    const char* name) {
  const auto value = OutputOf({.argv = {program, flags, name}}, std::chrono::seconds(10));
  return value.ok() ? std::optional(std::string(Trim(*value))) : std::nullopt;
}

std::string PostconfCommand(std::string_view name, std::string_view value) {
  return fmt::format("     postconf -e {}\n", ShellWord(Trim(fmt::format("{} = {}", name, value))));
}

std::string PostfixAdvice(const PostfixSettings& postfix, const MilterSocket& socket) {
  // The default action is spelled out, since it differs between sites and versions.
  const std::string ours =
      fmt::format("{{ {}, default_action=tempfail }}", socket.ForPostfix(postfix.queue_directory));
  std::vector<std::string> lists = ListsThatLack(postfix, socket);
  if (lists.empty()) return "   Postfix has mailcell among its milters already.\n";
  // A list that includes the other gets us through that one.
  for (const auto& [name, other] :
       {std::pair(kMilterLists[1], kMilterLists[0]), std::pair(kMilterLists[0], kMilterLists[1])}) {
    const std::string& value = postfix.written.at(name);
    const bool includes = Contains(value, fmt::format("${}", other)) ||
                          Contains(value, fmt::format("${{{}}}", other));
    if (includes && lists.size() == kMilterLists.size()) std::erase(lists, name);
  }
  std::string join = "   Postfix, as root:\n\n";
  std::string undo = "   To undo that:\n\n";
  for (const std::string& name : lists) {
    const std::string& before = postfix.written.at(name);
    join += PostconfCommand(name, before.empty() ? ours : fmt::format("{}, {}", before, ours));
    undo += PostconfCommand(name, before);
  }
  return join + "     postfix reload\n\n" + undo + "     postfix reload\n";
}

std::string SendmailAdvice(const MilterSocket& socket) {
  return fmt::format(
      "   Sendmail: add this after the other filters in sendmail.mc, then run sendmailconfig.\n"
      "   To undo it, remove the line and run sendmailconfig again.\n\n"
      "     INPUT_MAIL_FILTER(`mailcell', `S={}, F=T, T=S:30s;R:30s;E:5m')dnl\n",
      socket.ForLibmilter());
}

}  // namespace

std::optional<PostfixSettings> AskPostfix() {
  const std::optional<std::string> program = FindProgram("postconf");
  const auto queue = program ? Postconf(*program, "-xh", "queue_directory") : std::nullopt;
  if (!queue) return std::nullopt;
  PostfixSettings postfix{.queue_directory = *queue};
  postfix.mail_owner = Postconf(*program, "-xh", "mail_owner").value_or(postfix.mail_owner);
  const std::string chroots = Postconf(*program, "-F", "*/*/chroot").value_or("");
  postfix.chrooted =
      Contains(chroots, "/inet/chroot = y") || Contains(chroots, "cleanup/unix/chroot = y");
  for (const char* name : kMilterLists) {
    const std::optional<std::string> written = Postconf(*program, "-h", name);
    const std::optional<std::string> expanded = Postconf(*program, "-xh", name);
    if (!written || !expanded) return std::nullopt;
    postfix.written[name] = *written;
    postfix.expanded[name] = *expanded;
  }
  return postfix;
}

std::vector<std::string> ListsThatLack(const PostfixSettings& postfix, const MilterSocket& socket) {
  std::vector<std::string> lacking;
  for (const char* name : kMilterLists) {
    std::string words = ReplaceAll(postfix.expanded.at(name), "inet:localhost:", "inet:127.0.0.1:");
    std::ranges::replace_if(
        words, [](char c) { return c == ',' || c == '{' || c == '}'; }, ' ');
    const bool listed = std::ranges::any_of(Split(words, ' '), [&](std::string_view word) {
      const Result<MilterSocket> other = MilterSocket::Parse(word, postfix.queue_directory);
      if (!other.ok()) return false;
      // In the chroot, an absolute path starts from the queue directory.
      return socket.path.empty() ? other->port == socket.port
                                 : other->path == socket.path ||
                                       postfix.queue_directory + other->path == socket.path;
    });
    if (!listed) lacking.emplace_back(name);
  }
  return lacking;
}

Status CheckReachable(const PostfixSettings& postfix, const MilterSocket& socket) {
  if (socket.path.empty()) return {};
  const bool inside = socket.path.starts_with(postfix.queue_directory + '/');
  if (postfix.chrooted && !inside) {
    return Fail(Code::kUsage,
                "Postfix runs in a chroot, so milter.socket must lie under {} or be TCP",
                postfix.queue_directory);
  }
  if (!Exists(socket.path)) return {};
  std::string barrier = ModeAllows(postfix.mail_owner, socket.path, W_OK) ? "" : socket.path;
  const std::string top = inside ? postfix.queue_directory : "/";
  for (std::string above = DirectoryOf(socket.path); above != top; above = DirectoryOf(above)) {
    if (!ModeAllows(postfix.mail_owner, above, X_OK)) barrier = above;
  }
  if (barrier.empty()) return {};
  return Fail(Code::kFailed,
              "Postfix's user {0} may not use {1}; run `chgrp {0} {2} && chmod 2750 {2}` and "
              "restart the service",
              postfix.mail_owner, barrier, ShellWord(DirectoryOf(socket.path)));
}

std::string MtaAdvice(const MilterSocket& socket) {
  if (const std::optional<PostfixSettings> postfix = AskPostfix()) {
    return PostfixAdvice(*postfix, socket);
  }
  // With no Postfix to ask, the shell reads the present lists when the lines are run.
  std::string join = "   Postfix, as root:\n\n";
  std::string undo = "   To undo that:\n\n";
  const std::string ours = socket.ForPostfix(PostfixSettings().queue_directory);
  for (const char* name : kMilterLists) {
    join += fmt::format(
        "     postconf -e \"{0} = $(postconf -xh {0} | sed 's|{{ {1},[^}}]*}}||') "
        "{{ {1}, default_action=tempfail }}\"\n",
        name, ours);
    undo += fmt::format(
        "     postconf -e \"{0} = $(postconf -h {0} | sed 's|{{ {1},[^}}]*}}||')\"\n", name, ours);
  }
  return join + "     postfix reload\n\n" + undo + "     postfix reload\n\n" +
         SendmailAdvice(socket);
}

std::string DirectoryAdvice(const Config& config, const std::string& user) {
  const std::string install =
      fmt::format("     {}install -d -o {}", geteuid() == 0 ? "" : "sudo ", ShellWord(user));
  std::string advice = fmt::format("{} -m 700 {}\n", install, ShellWord(config.state_dir));
  const std::string& socket = config.milter.socket->path;
  // The socket takes the directory's group, so Postfix can connect without joining one of ours.
  // Sendmail connects as root.
  if (!socket.empty() && !Exists(DirectoryOf(socket))) {
    advice +=
        fmt::format("{} {} {}\n", install, FindAccount("postfix") ? "-g postfix -m 2750" : "-m 750",
                    ShellWord(DirectoryOf(socket)));
  }
  return advice;
}

std::string ShellWord(std::string_view text) {
  const auto plain = [](char c) { return IsAlnum(c) || Contains("/._-+:@=", {&c, 1}); };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return '\'' + ReplaceAll(text, "'", R"('\'')") + '\'';
}

}  // namespace mailcell
