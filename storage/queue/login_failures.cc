// The brake on guessing passwords. Every desk of a queue shares it.
#include <algorithm>

#include "base/crypto.h"
#include "storage/queue/account_store.h"

namespace mailcell::storage::inline queue {
namespace {

constexpr Duration kFailuresCountFor = std::chrono::minutes(15);
constexpr std::int64_t kBrowsersOfAnAccount = 20;

// A name may be a password that was typed into the wrong field, and a whole digest would let that
// be guessed. Accounts are treated alike, or the count would tell which names exist. With 4096 of
// these and a limit for each, the table is bounded too.
std::string NameBucket(const std::string& name) { return Sha256Hex(name).substr(0, 3); }

std::string BrowserDigest(const std::string& name, std::string_view browser) {
  return DigestOfParts({name, browser});
}

// How long until fewer than `limit` of the failures that meet `condition` are left.
Duration WaitUntilBelow(Transaction& tx, std::int64_t limit, std::string_view condition,
                        std::initializer_list<SqlValue> parameters) {
  std::optional<Row> row = tx.First(
      fmt::format(
          "SELECT failed_at FROM login_failures WHERE {} ORDER BY failed_at DESC LIMIT 1 OFFSET {}",
          condition, limit - 1),
      parameters);
  return row ? kFailuresCountFor - Duration(tx.now() - row->Integer("failed_at")) : Duration();
}

}  // namespace

Result<LoginAttempt> AccountStore::CountAttempt(const std::string& name, const std::string& client,
                                                std::string_view browser) {
  return database_->Write([&](Transaction& tx) -> Result<LoginAttempt> {
    tx.Lock("login failures");
    // After the clock was set back, these would count for as long as it has jumped.
    tx.Run("UPDATE login_failures SET failed_at = ?1 WHERE failed_at > ?1", {tx.now()});
    tx.Run("DELETE FROM login_failures WHERE failed_at <= ?1",
           {tx.now() - kFailuresCountFor.count()});
    const std::string own = BrowserDigest(name, browser);
    const bool known =
        tx.First("SELECT 1 FROM known_browsers WHERE digest = ?1", {own}).has_value();
    const std::string whom = known ? own : NameBucket(name);
    const std::string from = known ? own : Sha256Hex(client);
    // The first is the lowest, so that a guesser elsewhere does not easily keep a new browser out.
    const Duration wait =
        std::max({WaitUntilBelow(tx, 5, "name = ?1 AND client = ?2", {whom, from}),
                  WaitUntilBelow(tx, 30, "client = ?1", {from}),
                  WaitUntilBelow(tx, 100, "name = ?1", {whom})});
    if (wait > Duration()) return LoginAttempt{.wait = wait};
    const LoginAttempt attempt{.id = NewId()};
    tx.Run("INSERT INTO login_failures (id, name, client, failed_at) VALUES (?1, ?2, ?3, ?4)",
           {attempt.id, whom, from, tx.now()});
    return attempt;
  });
}

Status AccountStore::AttemptSucceeded(const LoginAttempt& attempt, const std::string& name,
                                      std::string_view browser) {
  return database_->Write([&](Transaction& tx) {
    tx.Lock("account", name);
    tx.Lock("login failures");
    const std::string own = BrowserDigest(name, browser);
    // No stranger's failures are forgiven, even from the same client.
    tx.Run("DELETE FROM login_failures WHERE id = ?1 OR name = ?2", {attempt.id, own});
    tx.Run(
        "DELETE FROM known_browsers WHERE account = ?1 AND digest NOT IN (SELECT digest FROM "
        "known_browsers WHERE account = ?1 AND digest <> ?2 ORDER BY seen_at DESC LIMIT ?3)",
        {name, own, kBrowsersOfAnAccount - 1});
    tx.Run(
        "INSERT INTO known_browsers (digest, account, seen_at) SELECT ?2, name, ?3 FROM accounts "
        "WHERE name = ?1",
        {name, own, tx.now()});
    return Status();
  });
}

void AccountStore::ForgetAttempts(Transaction& tx, const std::string& name) {
  tx.Lock("login failures");
  tx.Run("DELETE FROM login_failures WHERE name = ?1", {NameBucket(name)});
  tx.Run("DELETE FROM known_browsers WHERE account = ?1", {name});
}

}  // namespace mailcell::storage::inline queue
