#include <unistd.h>

#include <regex>

#include "base/host/accounts.h"
#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::host {
namespace {

using testing::HasSubstr;

TEST(Install, AMovedPrefixWorksForAnOrdinaryUser) {
  Site site;
  Must(OutputOf({.argv = {"env", "DESTDIR=" + site.Path("stage"), "cmake", "--install",
                          MAILCELL_BUILD_DIR, "--prefix", "/opt/mailcell"}}));
  ASSERT_EQ(rename(site.Path("stage/opt/mailcell").c_str(), site.Path("moved").c_str()), 0);
  EXPECT_THAT(Must(ReadFile(site.Path("moved/lib/systemd/system/mailcell.service"))),
              HasSubstr("\nExecStart=/opt/mailcell/bin/mailcell serve\n"));

  for (const std::string& file : Must(ListTree(site.image_dir))) {
    if (file.ends_with(".deb")) site.WriteFile("kernel.deb", Must(ReadFile(file)));
  }
  const Account user = FindAccount("daemon").value();
  ASSERT_EQ(chown(site.Path("").c_str(), user.uid, user.gid), 0);
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"setpriv", fmt::format("--reuid={}", user.uid),
                                         fmt::format("--regid={}", user.gid), "--clear-groups",
                                         site.Path("moved/bin/mailcell"), "--config", "own.toml"});
    return Must(OutputOf({.argv = arguments, .directory = site.Path("")}));
  };
  EXPECT_THAT(run({"init", "--web", "--socket", "inet:8894"}),
              testing::AllOf(HasSubstr("image build"), HasSubstr("account add")));
  EXPECT_THAT(run({"image", "build", "--kernel", "kernel.deb"}),
              HasSubstr("into " + site.Path("state/image")));
  EXPECT_THAT(run({"scan", site.WriteFile("a.eml", MailAbout("Late"))}), HasSubstr("order_status"));
}

std::string ManPage(std::string_view name) {
  const std::string roff = Must(ReadFile(fmt::format(MAILCELL_BUILD_DIR "/packaging/{}", name)));
  return ReplaceAll(ReplaceAll(roff, "\\&", ""), "\\-", "-");
}

std::vector<std::string> AllMatches(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1),
          std::sregex_token_iterator()};
}

TEST(ManPages, HaveEveryCommand) {
  const std::vector<std::string> commands = AllMatches(
      Must(ReadFile(MAILCELL_SOURCE_DIR "/app/commands/main.cc")), R"re(\{"([a-z ]+)",\s*Make)re");
  ASSERT_THAT(commands, testing::Contains("image build"));
  const std::string page = ManPage("mailcell.1");
  for (const std::string& command : commands) {
    EXPECT_TRUE(Contains(page, ".SS \"" + command)) << command;
  }
  EXPECT_TRUE(Contains(page, "\\fB--revision\\fR \\fIN\\fR (required)"));
}

TEST(ManPages, HaveEveryKey) {
  std::string source;
  for (const std::string& file : Must(ListTree(MAILCELL_SOURCE_DIR "/app/config"))) {
    source += Must(ReadFile(file));
  }
  const std::vector<std::string> keys =
      AllMatches(source, R"re(Read\w*\((?:section, )?"([a-z_]+)")re");
  ASSERT_THAT(keys, testing::Contains("state_dir"));
  const std::string page = ManPage("mailcell.toml.5");
  for (const std::string& key : keys) {
    EXPECT_TRUE(std::regex_search(page, std::regex(R"(\\fB([a-z_]+\.)?)" + key + R"([\\.])")))
        << key << " is in no table of keys under docs/";
  }
}

}  // namespace
}  // namespace mailcell::host
