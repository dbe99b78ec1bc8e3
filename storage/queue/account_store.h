// Who may log in to the web desk, and who has.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/time.h"
#include "storage/database.h"
#include "storage/queue/decision.h"
#include "storage/settings.h"

namespace mailcell::storage::inline queue {

struct WebAccount {
  std::string name;
  std::string password_hash;
  std::vector<std::string> mailboxes;  // Empty for all.
  std::string login;                   // Its owner's Unix login; at first the same as `name`.

  Actor actor() const { return {name, Channel::kWeb, mailboxes}; }
};

struct LoginAttempt {
  std::string id;
  std::optional<Duration> wait;  // Set if it is refused, and so not counted.
};

// Each call is one transaction, as in Store, and any thread may call. A change to an account is
// audited and ends its sessions, and approvals that it could no longer give lapse.
class AccountStore {
 public:
  // Store::Open must have made the database.
  static Result<std::unique_ptr<AccountStore>> Open(const StorageSettings& storage);
  ~AccountStore();

  Status Add(const WebAccount& account, const std::string& actor);
  Status SetPassword(const std::string& name, const std::string& hash, const std::string& actor);
  Status SetMailboxes(const std::string& name, const std::vector<std::string>& mailboxes,
                      const std::string& actor);
  Status SetLogin(const std::string& name, const std::string& login, const std::string& actor);
  Status Remove(const std::string& name, const std::string& actor);
  Result<WebAccount> Get(const std::string& name);
  Result<std::vector<WebAccount>> List();

  // Counts a failure before the password is checked, so that guesses which arrive together are all
  // counted. `browser` is a secret that the browser keeps. One that has logged in to this account
  // before has a count of its own, so that no stranger can lock its owner out.
  Result<LoginAttempt> CountAttempt(const std::string& name, const std::string& client,
                                    std::string_view browser);
  // Takes back that one failure, and remembers the browser.
  Status AttemptSucceeded(const LoginAttempt& attempt, const std::string& name,
                          std::string_view browser);

  // kNotFound if the password has changed since `account` was read.
  Status BeginSession(const WebAccount& account, std::string_view token, Duration term,
                      const std::string& client);
  // Nothing if the session is unknown or has expired.
  Result<std::optional<WebAccount>> OwnerOfSession(std::string_view token);
  Status EndSession(std::string_view token);

 private:
  // Forgets the account's failed logins and its browsers.
  static void ForgetAttempts(Transaction& tx, const std::string& name);

  explicit AccountStore(std::unique_ptr<Database> database);

  std::unique_ptr<Database> database_;
};

}  // namespace mailcell::storage::inline queue
