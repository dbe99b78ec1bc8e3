#include "storage/queue/account_store.h"

#include "base/crypto.h"
#include "base/text.h"
#include "storage/queue/deciding.h"

namespace mailcell::storage::inline queue {
namespace {

WebAccount AccountIn(Row& row) {
  return {row.Text("name"), row.Text("password_hash"), Lines(row.Text("mailboxes")),
          row.Text("login")};
}

Result<WebAccount> LoadAccount(Transaction& tx, const std::string& name) {
  tx.Lock("account", name);
  std::optional<Row> row = tx.First("SELECT * FROM accounts WHERE name = ?1", {name});
  if (!row) return Fail(Code::kNotFound, "there is no account {}", name);
  return AccountIn(*row);
}

Status BeginChange(Transaction& tx, const std::string& name, std::string_view event,
                   const std::string& actor, const std::string& rights = {},
                   const std::string& login = {}) {
  RETURN_IF_ERROR(LoadAccount(tx, name));
  tx.Run("DELETE FROM sessions WHERE account = ?1", {name});
  AppendAudit(tx, "", event, actor, {{"account", name}, {"mailboxes", rights}, {"login", login}});
  return {};
}

Status CheckLoginIsFree(Transaction& tx, const std::string& login, const std::string& name) {
  tx.Lock("login", login);
  std::optional<Row> owner =
      tx.First("SELECT name FROM accounts WHERE login = ?1 AND name <> ?2", {login, name});
  return owner ? Fail(Code::kConflict, "{} is the login of the account {}", login,
                      owner->Text("name"))
               : Status();
}

std::string Rights(const std::vector<std::string>& mailboxes) {
  return mailboxes.empty() ? "all" : Join(mailboxes, ", ");
}

}  // namespace

AccountStore::AccountStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}
AccountStore::~AccountStore() = default;

Result<std::unique_ptr<AccountStore>> AccountStore::Open(const StorageSettings& storage) {
  ASSIGN_OR_RETURN(std::unique_ptr<Database> database, OpenDatabase(storage));
  return std::unique_ptr<AccountStore>(new AccountStore(std::move(database)));
}

Status AccountStore::Add(const WebAccount& account, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Status {
    if (LoadAccount(tx, account.name).ok()) {
      return Fail(Code::kConflict, "there is an account {} already", account.name);
    }
    RETURN_IF_ERROR(CheckLoginIsFree(tx, account.name, account.name));
    tx.Run(
        "INSERT INTO accounts (name, login, password_hash, mailboxes, created_at) VALUES (?1, ?1, "
        "?2, ?3, ?4)",
        {account.name, account.password_hash, Join(account.mailboxes, "\n"), tx.now()});
    return BeginChange(tx, account.name, "account_added", actor, Rights(account.mailboxes));
  });
}

Status AccountStore::SetPassword(const std::string& name, const std::string& hash,
                                 const std::string& actor) {
  return database_->Write([&](Transaction& tx) {
    tx.Lock("account", name);
    tx.Run("UPDATE accounts SET password_hash = ?2 WHERE name = ?1", {name, hash});
    ForgetAttempts(tx, name);
    return BeginChange(tx, name, "password_changed", actor);
  });
}

Status AccountStore::SetMailboxes(const std::string& name,
                                  const std::vector<std::string>& mailboxes,
                                  const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Status {
    tx.Lock("account", name);
    tx.Run("UPDATE accounts SET mailboxes = ?2 WHERE name = ?1", {name, Join(mailboxes, "\n")});
    RETURN_IF_ERROR(BeginChange(tx, name, "rights_changed", actor, Rights(mailboxes)));
    return RecountApprovals(tx);
  });
}

Status AccountStore::SetLogin(const std::string& name, const std::string& login,
                              const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(BeginChange(tx, name, "login_changed", actor, {}, login));
    RETURN_IF_ERROR(CheckLoginIsFree(tx, ToLower(login), name));
    tx.Run("UPDATE accounts SET login = ?2 WHERE name = ?1", {name, ToLower(login)});
    return RecountApprovals(tx);
  });
}

Status AccountStore::Remove(const std::string& name, const std::string& actor) {
  return database_->Write([&](Transaction& tx) -> Status {
    RETURN_IF_ERROR(BeginChange(tx, name, "account_removed", actor));
    ForgetAttempts(tx, name);
    tx.Run("DELETE FROM accounts WHERE name = ?1", {name});
    return RecountApprovals(tx);
  });
}

Result<WebAccount> AccountStore::Get(const std::string& name) {
  return database_->Read([&](Transaction& tx) { return LoadAccount(tx, name); });
}

Result<std::vector<WebAccount>> AccountStore::List() {
  return database_->Read([](Transaction& tx) -> Result<std::vector<WebAccount>> {
    std::vector<WebAccount> accounts;
    for (Row& row : tx.Run("SELECT * FROM accounts ORDER BY name")) {
      accounts.push_back(AccountIn(row));
    }
    return accounts;
  });
}

Status AccountStore::BeginSession(const WebAccount& account, std::string_view token, Duration term,
                                  const std::string& client) {
  return database_->Write([&](Transaction& tx) -> Status {
    ASSIGN_OR_RETURN(const WebAccount current, LoadAccount(tx, account.name));
    if (current.password_hash != account.password_hash) {
      return Fail(Code::kNotFound, "the password of {} has changed", account.name);
    }
    tx.Run("DELETE FROM sessions WHERE expires_at <= ?1", {tx.now()});
    tx.Run("INSERT INTO sessions (digest, account, expires_at) VALUES (?1, ?2, ?3)",
           {Sha256Hex(token), account.name, tx.now() + term.count()});
    AppendAudit(tx, "", "logged_in", account.actor().label(), {{"client", client}});
    return {};
  });
}

Result<std::optional<WebAccount>> AccountStore::OwnerOfSession(std::string_view token) {
  return database_->Read([&](Transaction& tx) -> Result<std::optional<WebAccount>> {
    std::optional<Row> row = tx.First(
        "SELECT a.* FROM sessions JOIN accounts a ON name = account"
        " WHERE digest = ?1 AND expires_at > ?2",
        {Sha256Hex(token), tx.now()});
    return row ? std::optional(AccountIn(*row)) : std::nullopt;
  });
}

Status AccountStore::EndSession(std::string_view token) {
  return database_->Write([&](Transaction& tx) {
    tx.Run("DELETE FROM sessions WHERE digest = ?1", {Sha256Hex(token)});
    return Status();
  });
}

}  // namespace mailcell::storage::inline queue
