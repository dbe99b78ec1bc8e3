// Faults that the fuzz targets' checks have shown, each with the right value.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/host/imap_answer.h"
#include "base/mail/address.h"
#include "base/protocol/broker.h"
#include "base/protocol/report_codec.h"
#include "base/time.h"
#include "triage/llm/provider.h"

namespace mailcell::mail {
namespace {

std::string DateOf(std::string_view field) {
  const std::optional<Timestamp> date = ParseMailDate(field);
  return date ? FormatTimestamp(*date) : "none";
}

TEST(FuzzFindings, ADateOfAnyYearIsRightOrRefused) {
  EXPECT_EQ(DateOf("1 Jan 2300 00:00 +0000"), "2300-01-01T00:00:00Z");
  EXPECT_EQ(DateOf("1 Mar 26 09:30 +0000"), "2026-03-01T09:30:00Z");
  EXPECT_EQ(DateOf("1 Mar 99 09:30 +0000"), "1999-03-01T09:30:00Z");
  EXPECT_EQ(DateOf("1 Mar 103 09:30 +0000"), "2003-03-01T09:30:00Z");
  EXPECT_EQ(DateOf("1 Jan 1601 00:00 +0000"), "none");
  EXPECT_EQ(DateOf("31 Dec 9999 23:59 -0100"), "none");
}

TEST(FuzzFindings, G6AnAddressHoldsNoEncodedWord) {
  EXPECT_FALSE(Address::Parse("=?utf-8?q?thief=40evil.test=3e?=jo@example.org"));
  EXPECT_FALSE(Address::Parse("\"=?utf-8?q?a b?=\"@example.org"));
  EXPECT_TRUE(Address::Parse("SRS0=x1=AB=example.org=jo?@relay.example"));
}

TEST(FuzzFindings, G7RepairDoesNotCarryAPreviewsPlacePastItsCap) {
  const Result<Report> report =
      DecodeReport(EncodeReport({.previews = {{std::string(2048, '\xff'), 1, 1, 1, "rgb"}}}));
  ASSERT_TRUE(report.ok());
  EXPECT_EQ(report->previews.at(0).where.size(), 2046);  // Whole characters of three bytes.
}

TEST(FuzzFindings, AModelsAnswerThatIsNoTextIsAnError) {
  RemoteBroker broker([](const std::string&) { return std::string(R"({"text":true})"); });
  const Result<std::string> answer = broker.Chat({});
  ASSERT_FALSE(answer.ok());
  EXPECT_EQ(answer.error().message, "\"text\" is not a string");
}

TEST(FuzzFindings, AnImapNumberOfMoreThan32BitsIsNoUid) {
  const host::ImapAnswer answer{.lines = {"* SEARCH 9223372036854775807 4294967295 -1 2",
                                          "* OK [UIDNEXT -9223372036854775808]"}};
  EXPECT_THAT(answer.Found(), testing::ElementsAre(2, 4294967295));
  EXPECT_EQ(answer.NumberOf("UIDNEXT"), 0);
}

TEST(FuzzFindings, G4AnEscapedKeyIsStruckFromEveryPartOfAnAnswer) {
  const auto read = [](int status, const std::string& body) {
    return triage::llm::ReadCompletion(triage::llm::Provider::kOpenAi,
                                       {.status = status, .body = body}, "sk-0123456789");
  };
  const std::string escaped = R"(sk-\u0030123456789)";
  EXPECT_EQ(read(200, R"({"choices":[{"finish_reason":")" + escaped + R"("}]})").finish_reason,
            "[key]");
  // Where the complaint is cut short.
  EXPECT_THAT(read(500, R"({"message":")" + std::string(230, '.') + escaped + R"("})").text,
              testing::EndsWith(".[key]"));
}

}  // namespace
}  // namespace mailcell::mail
