#include "tests/support/shared_store.h"

#include <cstdlib>

#include "base/text.h"
#include "storage/queue/moving.h"
#include "storage/queue/steps.h"

namespace mailcell {
namespace {

constexpr const char* kLoginPassword = "for a test's own server";

}  // namespace

SharedStore::SharedStore(const PostgresOptions& options)
    : server_(options), over_tls_(!options.address.empty()) {
  server_.Sql(Must(ReadFile(MAILCELL_SOURCE_DIR "/configs/postgresql/roles.sql")) +
              fmt::format("ALTER ROLE mailcell_owner PASSWORD $${}$$;", kLoginPassword));
  Must(ReplaceFile(server_.Path("password"), kLoginPassword, 0600));
}

storage::StorageSettings SharedStore::SettingsOf(const std::string& login) const {
  return {server_.Path("no-state"),
          over_tls_ ? server_.TlsUrl(login, "mailcell") : server_.Url(login, "mailcell"),
          server_.Path("password")};
}

storage::StorageSettings SharedStore::AddLogin(const std::string& name,
                                               const std::vector<std::string>& roles) {
  server_.Sql(fmt::format("CREATE ROLE {} LOGIN PASSWORD $${}$$ IN ROLE mailcell_{};", name,
                          kLoginPassword, Join(roles, ", mailcell_")));
  return SettingsOf(name);
}

std::string SharedStore::Sql(const std::string& script) const {
  return server_.Sql("SET search_path = mailcell_queue; " + script, "mailcell");
}

bool OnPostgres() {
  const char* engine = std::getenv("MAILCELL_TEST_STORE");
  return engine != nullptr && std::string_view(engine) == "postgresql";
}

TestStorage MakeTestStorage(const std::string& state_dir) {
  if (!OnPostgres()) return {{state_dir}, {state_dir}};
  static SharedStore shared;
  static const TestStorage model = [] {
    Must(storage::SetUpSharedStore(shared.Owner()));
    return TestStorage{
        shared.AddLogin("service", {"milter", "triage", "dispatch", "monitor", "review"}),
        shared.Owner()};
  }();
  static int count = 0;
  const std::string name = fmt::format("test{}", ++count);
  shared.server().Sql(
      fmt::format("CREATE DATABASE {} TEMPLATE mailcell OWNER mailcell_owner", name));
  TestStorage made = model;
  for (storage::StorageSettings* one : {&made.service, &made.owner}) {
    one->state_dir = state_dir;
    one->url = ReplaceAll(one->url, "/mailcell?", '/' + name + '?');
  }
  return made;
}

std::string EverythingIn(const storage::StorageSettings& storage) {
  // By another process, since closing the files here would drop a store's locks.
  if (!storage.shared())
    return Must(
        OutputOf({.argv = {"find", storage.state_dir, "-type", "f", "-exec", "cat", "{}", "+"}}));
  return Must(
      Must(storage::OpenDatabase(storage))
          ->Read([](storage::Transaction& tx) -> Result<std::string> {
            tx.Run("SET LOCAL bytea_output = escape");
            std::string all;
            for (storage::Row& table :
                 tx.Run("SELECT tablename FROM pg_tables WHERE schemaname = 'mailcell_queue'")) {
              for (storage::Row& row :
                   tx.Run("SELECT CAST(t AS text) AS whole FROM " + table.Text("tablename") + " t"))
                all += row.Text("whole");
            }
            return all;
          }));
}

std::string StorageTable(const storage::StorageSettings& storage) {
  if (!storage.shared()) return {};
  return fmt::format("[storage]\nurl = '{}'\npassword_file = '{}'\n", storage.url,
                     storage.password_file);
}

}  // namespace mailcell
