// The findings that any file can raise, and the readers of text formats.

#include <csignal>
#include <string>

#include <fmt/core.h>

#include "base/text.h"
#include "ingest/findings/rules.h"
#include "tests/unit/ingest/reading.h"

namespace mailcell {
namespace {

using std::string_literals::operator""s;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(RulesTest, MatchEveryFileAtEveryDepth) {
  const Extraction::Watcher watcher = Must(CompileRules(
      {{"a.yar", R"(rule Marker { strings: $a = "inert marker" condition: $a })"},
       {"b.yar", R"(rule Named { condition: extension == ".bin" and filesize > 9 })"}}));
  const std::string zip = MakeZip({{"a.BIN", "\0\1inert marker"s}, {"b.txt", "inert, no marker"}});
  const Finding both{"yara", Severity::kDangerous, "a.zip/a.BIN", "matches 2 rules: Marker, Named"};
  EXPECT_THAT(DetonateDocument("a.zip", zip, {}, watcher).findings, testing::Contains(both));
  EXPECT_THAT(Alarms(DetonateDocument("a", "-----BEGIN PGP MESSAGE-----inert marker", {}, watcher)),
              testing::Contains("yara"));
  EXPECT_EQ(VerdictOf(DetonateDocument("b.txt", "inert, no marker", {}, watcher)), Verdict::kClean);
}

TEST(RulesTest, ErrorsNameFileLineAndCause) {
  EXPECT_EQ(ErrorOf(CompileRules({{"a.yar", "rule A {\n condition: nothing }"}})).message,
            "a.yar:2: undefined identifier \"nothing\"");
  EXPECT_THAT(ErrorOf(CompileRules({{"a.yar", "include \"b.yar\""}})).message,
              HasSubstr("includes are disabled"));
  EXPECT_THAT(ErrorOf(CompileRules({{"a.yarc", "YARA\0"s}})).message, StartsWith("a.yarc: "));
}

TEST(RulesTest, ACrashLeavesTheFileReadAndTheMessageNotClean) {
  const Report report =
      DetonateDocument("a.txt", "words", {}, [](const File&, Extraction&) { raise(SIGSEGV); });
  EXPECT_EQ(report.attachments.at(0).text, "words");
  EXPECT_THAT(report.unread, HasSubstr("a.txt"));
  EXPECT_THAT(Alarms(report), ElementsAre("parser_crash"));
}

}  // namespace
}  // namespace mailcell
