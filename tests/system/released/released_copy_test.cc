// purge, where `restore --replace` of the release has set a queue aside.

#include <filesystem>

#include "base/text.h"
#include "tests/support/shared_store.h"
#include "tests/system/released/released_host.h"

namespace mailcell::released {
namespace {

TEST(ReleasedCopy, ADryRunLeavesItsSchemaAloneAndPurgeLeavesNoByteInIt) {
  ReleasedHost host;
  host.LoadSqlite();
  const std::string folder = host.Path("state/replaced-2026-01-01-abcdef");
  Must(MakeDirectories(folder));
  std::filesystem::copy_file(host.SqliteFile(), folder + "/mailcell.db");
  const auto ask = [&](const std::string& sql) {
    return QuerySqlite(folder + "/mailcell.db", sql).at(0).begin().value();
  };
  const std::string address =
      ask("SELECT correspondent FROM messages WHERE subject = 'edited'").get<std::string>();

  EXPECT_THAT(host.Try({"purge", "--sender", address, "--dry-run"}).err,
              testing::HasSubstr("would be erased in " + folder));
  EXPECT_EQ(ask("SELECT CAST(user_version AS TEXT) FROM pragma_user_version"), "6");
  ASSERT_TRUE(Contains(EverythingIn({folder}), address));
  const Record said = ParseLines(host.Run({"purge", "--sender", address, "--json"})).at(0);
  EXPECT_EQ(said.at("copies").at(0).at("erased"), said.at("erased"));
  for (const Record& id : said.at("mentioned_in")) host.Run({"purge", id.get<std::string>()});
  EXPECT_FALSE(Contains(EverythingIn({host.Path("state")}), address));
}

}  // namespace
}  // namespace mailcell::released
