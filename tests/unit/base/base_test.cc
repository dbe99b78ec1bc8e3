#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "base/crypto.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "base/protocol/pixels.h"
#include "base/protocol/record_json.h"
#include "base/protocol/report_codec.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/utf8.h"
#include "tests/support/results.h"

namespace mailcell {
namespace {

using namespace std::literals;
using testing::HasSubstr;

TEST(Utf8, RefusesOverlongSurrogateAndTruncatedSequences) {
  EXPECT_TRUE(IsValidUtf8("aé€😀\xEF\xBF\xBD"));
  for (const char* bad : {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    EXPECT_FALSE(IsValidUtf8(bad));
    EXPECT_TRUE(IsValidUtf8(RepairUtf8(bad)));
  }
  EXPECT_EQ(RepairUtf8("a\xFF😀"), "a\uFFFD😀");
  EXPECT_EQ(TruncateUtf8("a€b", 3), "a");
}

TEST(Escape, G7_SpellsOutWhatATerminalWouldActOn) {
  EXPECT_EQ(ForTerminal("a\x1b[2J\r\a\n\tb"), "a<U+001B>[2J<U+000D><U+0007>\n\tb");
  EXPECT_EQ(ForTerminal("\xC2\x9B \x9B \x7F"), "<U+009B> \uFFFD <U+007F>");
  EXPECT_EQ(ForTerminal("x\xE2\x80\xAEy\xE2\x80\xAC"), "x<U+202E>y<U+202C>");
  EXPECT_EQ(ForTerminal("می\u200Cخواهم 日本"), "می\u200Cخواهم 日本");
  EXPECT_EQ(WithoutControls("a\r\nb\rc\0d\x1b"sv), "a\nb\ncd");
}

TEST(Log, AValueCannotForgeAFieldOrALine) {
  testing::internal::CaptureStderr();
  Log("spooled", {{"id", "a1"}, {"empty", ""}, {"from", "x\" id=b\nready\x1b"}});
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "spooled id=a1 from=\"x\\\" id=b ready<U+001B>\"\n");
}

TEST(TextFile, ReadsTheSameHoweverItWasSaved) {
  for (const std::string_view saved :
       {"é €\nb\n"sv, "\xEF\xBB\xBFé €\r\nb\r\n"sv, "\xE9 \x80\rb\r"sv,
        "\xFF\xFE\xE9\0 \0\xAC\x20\r\0\n\0b\0\n\0"sv, "\xFE\xFF\0\xE9\0 \x20\xAC\0\n\0b\0\n"sv}) {
    EXPECT_EQ(Must(DecodeTextFile(saved)), "é €\nb\n");
  }
  EXPECT_EQ(Must(DecodeTextFile("\xFF\xFE\x3D\xD8\x00\xDE"sv)), "😀");
  EXPECT_THAT(ErrorOf(DecodeTextFile("PK\3\4\0\0"sv)).message, HasSubstr("not a text file"));
}

TEST(Crypto, DigestsMatchTheStandardAndKeepPartsApart) {
  EXPECT_EQ(Sha256Hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_NE(DigestOfParts({"ab", "c"}), DigestOfParts({"a", "bc"}));
}

TEST(Time, FormatsDatesAndBacksOff) {
  const Timestamp time(1'772'357'400s);
  EXPECT_EQ(FormatTimestamp(time), "2026-03-01T09:30:00Z");
  EXPECT_EQ(FormatMailDate(time), "Sun, 01 Mar 2026 09:30:00 +0000");
  EXPECT_EQ(FormatDuration(170s) + FormatAge(170s) + FormatAge(50h) + FormatAge(-1s), "170s2m2d0s");
  EXPECT_EQ(BackOff(30s, 1), 30s);
  EXPECT_EQ(BackOff(30s, 3), 120s);
  EXPECT_EQ(BackOff(30s, 1000), 1h);
}

TEST(Files, AFailedReplacementLeavesTheOldFileAndNoScraps) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const std::string path = folder.path() + "/a";
  Must(ReplaceFile(path, "old"));
  const auto fail = [](int fd) -> Status {
    Must(WriteAll(fd, "half"));
    return Fail(Code::kFailed, "disk full");
  };
  EXPECT_EQ(ErrorOf(ReplaceFileWith(path, 0644, fail)).message, path + ": disk full");
  EXPECT_EQ(Must(ReadFile(path)), "old");
  EXPECT_THAT(Must(ListTree(folder.path())), testing::ElementsAre(path));
  EXPECT_EQ(ErrorOf(ReadFile(path, 2)).code, Code::kTooLarge);
}

TEST(Process, AChildInheritsNoDescriptorAndNoSignalState) {
  const Fd leaky(open("/dev/zero", O_RDONLY));
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGTERM);
  sigprocmask(SIG_BLOCK, &blocked, nullptr);
  const std::string status = Must(OutputOf({.argv = {"cat", "/proc/self/status"}}));
  sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
  EXPECT_THAT(status, HasSubstr("SigBlk:\t0000000000000000"));
  EXPECT_THAT(Must(OutputOf({.argv = {"ls", "-l", "/proc/self/fd/"}})),
              testing::Not(HasSubstr("/dev/zero")));
}

TEST(Process, ReportsEachWayOfEnding) {
  const Output output =
      Must(RunCommand({.argv = {"sh", "-c", "cat; echo no >&2; exit 3"}}, "in", 1min));
  EXPECT_EQ(output.out + output.err + output.exit.Describe(), "inno\nexited with status 3");
  EXPECT_EQ(ErrorOf(RunCommand({.argv = {"sleep", "60"}}, "", 10ms)).code, Code::kTimeout);
  EXPECT_EQ(ErrorOf(OutputOf({.argv = {"/no/such"}})).message,
            "cannot run /no/such: No such file or directory");
}

Report NestedReport(ReadStatus innermost) {
  const Attachment member{.filename = "a.pdf", .status = innermost, .text = "é\0"s};
  return {.subject = "s",
          .attachments = {{.filename = "a.zip", .status = ReadStatus::kRead, .children = {member}}},
          .links = {{"https://example.org/"}}};
}

TEST(Verdict, G7_AnythingUnreadRulesOutCleanAndTheGravestFindingWins) {
  EXPECT_EQ(VerdictOf(NestedReport(ReadStatus::kRead)), Verdict::kClean);
  for (const ReadStatus status : {ReadStatus::kEncrypted, ReadStatus::kUnsupported,
                                  ReadStatus::kLimit, ReadStatus::kFailed}) {
    EXPECT_EQ(VerdictOf(NestedReport(status)), Verdict::kUnchecked);
  }
  Report report{.unread = "too deep"};
  EXPECT_EQ(VerdictOf(report), Verdict::kUnchecked);
  report.findings.push_back({.severity = Severity::kSuspicious});
  EXPECT_EQ(VerdictOf(report), Verdict::kSuspicious);
  report.findings.push_back({.severity = Severity::kDangerous});
  EXPECT_EQ(VerdictOf(report), Verdict::kDangerous);
}

TEST(Verdict, TheOperatorsTableDecidesAndAnUnknownCodeIsSuspicious) {
  const auto verdict = [](const char* code, const SeverityTable& table = {}) {
    Report report{.findings = {{code, Severity::kDangerous}}};
    RateFindings(report, table);
    return VerdictOf(report);
  };
  EXPECT_EQ(verdict("hidden_text"), Verdict::kClean);
  EXPECT_EQ(verdict("macro"), Verdict::kSuspicious);
  EXPECT_EQ(verdict("macro", {{FindingCode::kMacro, Severity::kDangerous}}), Verdict::kDangerous);
  EXPECT_EQ(verdict("novel"), Verdict::kSuspicious);
}

TEST(Previews, G7_ComeOnlyInBoundedSizesThatMatchTheirPixels) {
  Report report{.previews = {{"a b.pdf", 2, 2, 1, "\n\r\0abc"s}, {"c.png", 1, 1, 1, "rgb"}}};
  EXPECT_EQ(Must(DecodeReport(EncodeReport(report))), report);
  for (const Preview& bad :
       {Preview{"a", 1, 2, 2, "short"}, Preview{"a", 1, 1, 1, "too long"},
        Preview{"a", 1, 0, 0, ""}, Preview{"a", 1, 1, 1, "ab", 2}, Preview{"a", 1, 1, 1, "abcd", 4},
        Preview{"a", 1, 1025, 1, std::string(3075, 'x')}}) {
    EXPECT_FALSE(DecodeReport(EncodeReport({.previews = {bad}})).ok());
  }
  report.previews.resize(Preview::kMaxCount + 1, report.previews.front());
  EXPECT_EQ(ErrorOf(DecodeReport(EncodeReport(report))).code, Code::kTooLarge);
}

TEST(Records, SurviveTheRoundTrip) {
  const Report report = NestedReport(ReadStatus::kLimit);
  EXPECT_EQ(Must(DecodeRecord<Report>(EncodeRecord(report))), report);
  const TriageResult result{{.category = "refund", .confidence = 0.5, .fields = {{"order", "1"}}},
                            "Hello"};
  EXPECT_EQ(Must(DecodeRecord<TriageResult>(EncodeRecord(result))), result);
}

TEST(Records, G7_RefuseWhatBreaksTheSchema) {
  const std::string good =
      EncodeRecord(TriageResult{{.category = "refund", .confidence = 0.5}, "x"});
  const auto fault = [&](std::string_view from, std::string_view to) {
    return ErrorOf(DecodeRecord<TriageResult>(ReplaceAll(good, from, to))).message;
  };
  EXPECT_EQ(fault("0.5", "1.5"), "\"confidence\" is not a number from 0 to 1");
  EXPECT_EQ(fault("\"refund\"", "7"), "\"category\" is not a string");
  EXPECT_EQ(fault("normal", "panic"), "\"urgency\" is not one of the known values");
  EXPECT_EQ(fault("refund", "\xFF"), "not valid JSON in UTF-8");
  EXPECT_EQ(fault("refund", "\\ud800"), "not valid JSON in UTF-8");
  EXPECT_THAT(fault("\"x\"", '"' + std::string(kMaxDraftBytes + 1, 'x') + '"'), HasSubstr("draft"));
  EXPECT_THAT(fault("{}", std::string(100'000, '[')), HasSubstr("nested too deeply"));
  EXPECT_THAT(fault("{}", '[' + std::string(1'000'001, ',') + ']'), HasSubstr("too many values"));
  EXPECT_EQ(ErrorOf(DecodeRecord<Report>("[]")).message, "expected a JSON object");

  const auto long_name = ReplaceAll(good, "refund", std::string(5000, 'a'));
  EXPECT_EQ(Must(DecodeRecord<TriageResult>(long_name)).triage.category.size(), 128);
}

TEST(Pixels, G7_WhiteIsLeftOutAndAClaimOfMoreIsRefused) {
  std::string rgb(64 * 9 + 5, '\xFF');
  rgb[64 * 8 + 63] = 'x';
  rgb.back() = 'y';
  const std::string packed = PackPixels(rgb);
  EXPECT_EQ(packed.size(), 2 + 64 + 5);
  EXPECT_EQ(PackedSize(packed + "next", rgb.size()), packed.size());
  EXPECT_EQ(UnpackPixels(packed, rgb.size()), rgb);
  EXPECT_FALSE(PackedSize("\x01" + packed.substr(1), rgb.size()));
  EXPECT_FALSE(PackedSize("", rgb.size()));
}

}  // namespace
}  // namespace mailcell
