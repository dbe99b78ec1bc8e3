// The accounts of the web desk.
#include <termios.h>
#include <unistd.h>

#include <array>

#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/reviewer.h"
#include "approval/views/terminal.h"
#include "approval/web/credentials.h"
#include "base/host/accounts.h"
#include "base/json.h"
#include "base/text.h"
#include "base/text_file.h"
#include "storage/queue/account_store.h"

namespace mailcell::app::commands {
namespace {

constexpr std::size_t kMaxInputBytes = 4096;

Result<std::string> FirstLineOf(std::string_view bytes) {
  ASSIGN_OR_RETURN(const std::string text, DecodeTextFile(bytes));
  std::string_view rest = text;
  return std::string(TakeLine(rest));
}

Result<std::string> AskUnseen(std::string_view prompt) {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return SystemError("set up the terminal");
  termios quiet = usual;
  // Ctrl-C ends the line instead of the program, so that the echo is always turned on again.
  quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ISIG);
  quiet.c_cc[VEOL] = usual.c_cc[VINTR];
  tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
  std::array<char, kMaxInputBytes> line{};
  const ssize_t size =
      WriteAll(STDERR_FILENO, prompt).ok() ? read(STDIN_FILENO, line.data(), line.size()) : 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  RETURN_IF_ERROR(WriteAll(STDERR_FILENO, "\n"));
  const std::string_view typed(line.data(), size > 0 ? static_cast<std::size_t>(size) : 0);
  if (!typed.ends_with('\n')) return Fail(Code::kFailed, "no password was given");
  return FirstLineOf(typed);
}

// Never an argument, which other users could see.
Result<std::string> HashOfNewPassword() {
  if (isatty(STDIN_FILENO) == 0) {
    ASSIGN_OR_RETURN(const std::string input, ReadToEnd(STDIN_FILENO, kMaxInputBytes));
    ASSIGN_OR_RETURN(const std::string password, FirstLineOf(input));
    return web::HashPassword(password);
  }
  ASSIGN_OR_RETURN(const std::string password, AskUnseen("Password: "));
  ASSIGN_OR_RETURN(std::string hash, web::HashPassword(password));
  ASSIGN_OR_RETURN(const std::string again, AskUnseen("Again: "));
  if (again != password) return Fail(Code::kFailed, "the passwords differ");
  return hash;
}

std::string Describe(const std::vector<std::string>& mailboxes) {
  return mailboxes.empty() ? "all mailboxes" : Join(mailboxes, ", ");
}

Status PrintAccounts(storage::AccountStore& accounts, bool json) {
  ASSIGN_OR_RETURN(const std::vector<storage::WebAccount> all, accounts.List());
  views::Table table({{"NAME"}, {"MAY USE"}});
  std::string lines;
  for (const storage::WebAccount& account : all) {
    table.AddRow({account.name, Describe(account.mailboxes)});
    lines += DumpJsonForTerminal({{"name", account.name},
                                  {"all_mailboxes", account.mailboxes.empty()},
                                  {"mailboxes", account.mailboxes},
                                  {"login", account.login}}) +
             '\n';
  }
  return Print(json ? lines : table.Render(0));
}

// A reviewer who has no account may use all mailboxes, so losing one would widen their rights.
Status CheckMayLoseLogin(const storage::WebAccount& account, const std::string& group) {
  const std::optional<host::Account> user = host::FindAccount(account.login);
  if (account.mailboxes.empty() || !user || !host::IsInGroup(user->uid, group)) return {};
  return Fail(Code::kConflict,
              "without this account the login {0} could review all mailboxes in a terminal; first "
              "run `deluser {0} {1}`, or `mailcell account rights {2}` if that is meant",
              account.login, group, account.name);
}

class AccountCommand : public Subcommand {
 public:
  enum class Verb { kAdd, kPasswd, kRights, kLink, kRemove, kList };
  explicit AccountCommand(Verb verb) : verb_(verb) {}

  void Declare(Arguments& arguments) override {
    if (verb_ == Verb::kList) return;
    arguments.Value("NAME", name_, "The account; use the person's login name, if they have one",
                    Need::kRequired);
    if (verb_ == Verb::kLink)
      arguments.Value("LOGIN", login_, "Its owner's Unix login", Need::kRequired);
    if (verb_ == Verb::kAdd || verb_ == Verb::kRights) {
      arguments.Value("--mailbox", mailboxes_, "Allow only these mailboxes; without it, all");
    }
  }

  Status Run(const std::string& config_flag) override {
    if (verb_ != Verb::kList) RETURN_IF_ERROR(web::CheckAccountName(name_));
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    for (std::string& name : mailboxes_) {
      if (name.empty()) return Fail(Code::kUsage, "--mailbox needs an address");
      ASSIGN_OR_RETURN(const intake::Mailbox mailbox, ChooseMailbox(config, name));
      name = mailbox.address;
    }
    RETURN_IF_ERROR(Store::Open(
        config.storage, verb_ == Verb::kAdd ? Store::IfMissing::kCreate : Store::IfMissing::kFail));
    ASSIGN_OR_RETURN(const auto accounts, storage::AccountStore::Open(config.storage));
    if (verb_ == Verb::kList) return PrintAccounts(*accounts, json());
    if (verb_ == Verb::kRemove || verb_ == Verb::kLink) {
      ASSIGN_OR_RETURN(const storage::WebAccount account, accounts->Get(name_));
      if (account.login != ToLower(login_))
        RETURN_IF_ERROR(CheckMayLoseLogin(account, config.review.group));
    }
    ASSIGN_OR_RETURN(const std::string outcome, Change(*accounts));
    return Print(fmt::format("{}: {}\n", name_, outcome));
  }

 private:
  Result<std::string> Change(storage::AccountStore& accounts) const {
    const std::string actor = CurrentReviewer().label();
    if (verb_ == Verb::kRemove) {
      RETURN_IF_ERROR(accounts.Remove(name_, actor));
      return std::string("removed");
    }
    if (verb_ == Verb::kLink) {
      RETURN_IF_ERROR(accounts.SetLogin(name_, login_, actor));
      return "is the same person as the login " + login_;
    }
    if (verb_ == Verb::kRights) {
      RETURN_IF_ERROR(accounts.SetMailboxes(name_, mailboxes_, actor));
      return "may use " + Describe(mailboxes_);
    }
    if (verb_ == Verb::kPasswd) RETURN_IF_ERROR(accounts.Get(name_));
    ASSIGN_OR_RETURN(const std::string hash, HashOfNewPassword());
    if (verb_ == Verb::kPasswd) {
      RETURN_IF_ERROR(accounts.SetPassword(name_, hash, actor));
      return std::string("the password is changed, and all sessions are ended");
    }
    RETURN_IF_ERROR(accounts.Add({name_, hash, mailboxes_}, actor));
    return "added, for " + Describe(mailboxes_);
  }

  Verb verb_;
  std::string name_;
  std::string login_;
  std::vector<std::string> mailboxes_;
};

std::unique_ptr<Subcommand> Make(AccountCommand::Verb verb) {
  return std::make_unique<AccountCommand>(verb);
}

}  // namespace

std::unique_ptr<Subcommand> MakeAccountAdd() { return Make(AccountCommand::Verb::kAdd); }
std::unique_ptr<Subcommand> MakeAccountLink() { return Make(AccountCommand::Verb::kLink); }
std::unique_ptr<Subcommand> MakeAccountList() { return Make(AccountCommand::Verb::kList); }
std::unique_ptr<Subcommand> MakeAccountPasswd() { return Make(AccountCommand::Verb::kPasswd); }
std::unique_ptr<Subcommand> MakeAccountRemove() { return Make(AccountCommand::Verb::kRemove); }
std::unique_ptr<Subcommand> MakeAccountRights() { return Make(AccountCommand::Verb::kRights); }

}  // namespace mailcell::app::commands
