// A folder with the sample shop, in which look-ups are configured and run.
#pragma once

#include <string>
#include <vector>

#include "app/config/config.h"
#include "base/files.h"
#include "base/process.h"
#include "storage/lookup/session.h"
#include "tests/support/results.h"

namespace mailcell {

using Cells = std::vector<std::vector<std::string>>;
inline constexpr const char* kBuyer = "buyer@example.org";
inline constexpr const char* kMailcell = MAILCELL_BUILD_DIR "/mailcell";

inline Deadline Later() { return DeadlineAfter(std::chrono::minutes(2)); }
inline std::string Shipped(const std::string& name) {
  return Must(ReadFile(MAILCELL_SOURCE_DIR "/configs/" + name));
}

class ShopTest : public testing::Test {
 protected:
  ShopTest() {
    Must(OutputOf({.argv = {"sqlite3", Path("shop.db"), "PRAGMA synchronous = OFF",
                            ".read '" MAILCELL_SOURCE_DIR "/configs/shop/shop.sql'"}}));
  }

  std::string Path(const std::string& name) const { return folder_.path() + '/' + name; }
  void Write(const std::string& name, std::string_view content) const {
    Must(ReplaceFile(Path(name), content));
  }

  Result<storage::lookup::LookupSettings> Configure(const std::string& toml) const {
    Write("mailcell.toml", toml);
    ASSIGN_OR_RETURN(const app::Config config, app::LoadConfig(Path("mailcell.toml")));
    return config.triage.lookups;
  }
  // `keys` are those of a look-up with the argument `order`.
  Result<storage::lookup::LookupSettings> Declare(const std::string& keys) const {
    return Configure("[[lookup]]\nname = 'find'\nargs.order = {}\n" + keys);
  }
  Result<Rows> Find(const std::string& keys, const std::string& order = "48221",
                    const std::string& requester = kBuyer) const {
    const storage::lookup::LookupSettings settings = Must(Declare(keys));
    return storage::lookup::LookupSession(settings, requester)
        .Run({"find", {{"order", order}}}, Later());
  }

  // Runs mailcell on the last configuration.
  Output Mailcell(std::vector<std::string> argv) const {
    argv.insert(argv.begin(), {kMailcell, "--config", Path("mailcell.toml")});
    return Must(RunCommand({.argv = argv}, "", std::chrono::minutes(2)));
  }

 private:
  TemporaryDirectory folder_ = Must(TemporaryDirectory::Make());
};

}  // namespace mailcell
