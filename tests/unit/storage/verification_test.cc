#include <gtest/gtest.h>

#include "app/config/config.h"
#include "base/time.h"
#include "storage/intake/headers.h"
#include "tests/support/results.h"

namespace mailcell::mail {
namespace {

constexpr const char* kPass = "mx.shop.test; dmarc=pass header.from=example.org";
constexpr const char* kNextField = "\r\nAuthentication-Results: ";

bool Verifies(const std::string& results, const std::string& from = "buyer@example.org",
              const std::string& trusted = "mx.shop.test") {
  const storage::intake::Mailbox mailbox{.trusted_services = {trusted}};
  const storage::HeaderFacts facts = storage::intake::ReadHeaderFacts(
      HeaderBlock::Parse("Authentication-Results: " + results + "\r\nFrom: " + from + "\r\n\r\n"),
      "buyer@example.org", mailbox, storage::intake::Router({}));
  return facts.verified;
}

TEST(Verification, TakesAnAlignedPassAsFiltersWriteIt) {
  for (const char* results :
       {"mx.shop.test; dmarc=pass (p=reject dis=none) header.from=example.org",
        "MX.shop.test 1;\r\n\tdkim=pass header.d=example.org header.b=\"a/b=\";\r\n\tDMARC=Pass "
        "(policy=none) header.from=Example.ORG;\r\n\tspf=pass",
        "\"mx.shop.test\" (ours); dmarc = pass action=none header.from=\"buyer@example.org\"",
        "other.test; dmarc=fail header.from=example.org\r\nAuthentication-Results: mx.shop.test; "
        "dmarc=pass header.from=example.org"}) {
    EXPECT_TRUE(Verifies(results)) << results;
  }
}

TEST(Verification, TakesNothingThatASenderCanArrange) {
  for (const char* results :
       {"other.test; dmarc=pass header.from=example.org",
        "mx.shop.test.other.test; dmarc=pass header.from=example.org",
        "mx.shop.test; dmarc=pass header.from=other.test",
        "mx.shop.test; dmarc=pass header.from=example.org.other.test", "mx.shop.test; dmarc=pass",
        "mx.shop.test; dmarc=bestguesspass header.from=example.org",
        "mx.shop.test; dkim=pass header.d=example.org; spf=pass smtp.mailfrom=example.org",
        "mx.shop.test; spf=pass smtp.mailfrom=\"; dmarc=pass header.from=example.org \"@other.test",
        "mx.shop.test; spf=none (a (b) \\); dmarc=pass header.from=example.org )",
        "mx.shop.test; spf=none (x); dmarc=pass header.from=example.org (; dmarc=fail",
        "mx.shop.test; dmarc=pass header.from=example.org; dmarc=fail header.from=example.org",
        ""}) {
    EXPECT_FALSE(Verifies(results)) << results;
  }
  EXPECT_FALSE(
      Verifies("mx.shop.test; dmarc=pass header.from=example.org\r\n"
               "Authentication-Results: mx.shop.test; dmarc=none header.from=example.org"));
}

TEST(Verification, NeedsAFromThatEveryFilterReadsAlike) {
  for (const char* from :
       {"<buyer@example.org>", "Jo Q. Doe <buyer@example.org>", "buyer@example.org (Jo (Q) Doe)",
        R"x("Doe, \"Jo\" :)" <buyer@example.org> (home))x", "Zoë\r\n\t<b=c/d@example.org>",
        "=?utf-8?q?Zo=C3=AB?= <\"a..b\"@example.org>"}) {
    EXPECT_TRUE(Verifies(kPass, from)) << from;
  }
  for (const std::string& from : std::vector<std::string>{
           "buyer@example.org (", "<buyer@example.org> \"", "<buyer@example.org",
           "[ <buyer@example.org>", "Doe, Jo <buyer@example.org>", "a@b.test <buyer@example.org>",
           "Team: buyer@example.org;", "<@relay.test:buyer@example.org>", "buyer@example.org.",
           "buyer@example.org,", "(\") \"a, b\" <buyer@example.org>",
           "\")\" (a, b) <buyer@example.org>", "\"\r\" <buyer@example.org>",
           std::string(2000, 'x') + " <buyer@example.org>",
           std::string(2000, ' ') + "buyer@example.org",
           "buyer@example.org\r\nFrom: buyer@example.org"}) {
    EXPECT_FALSE(Verifies(kPass, from)) << from;
  }
}

TEST(Verification, NeedsEachSignatureToBeWellFormed) {
  const auto with = [](const std::string& tags) {
    return Verifies(
        kPass + std::string("\r\nDKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=a;") + tags);
  };
  EXPECT_TRUE(with("\r\n\tt=1772442000; h=From : To; z=From:a=20b; b = AA\r\n\tAA==;"));
  for (const char* tags :
       {"b=A", "h=from; b=A;;", "h=from; b=A; x", "h=from; b=A; x=-1", "h=from; b=A; a b=c",
        "h=from; b=A; _=c", "h=from; b=\xC3\x96", "H=from; b=A"}) {
    EXPECT_FALSE(with(tags)) << tags;
  }
}

TEST(Verification, TakesAParentDomainUpToTheOrganisations) {
  const auto covers = [](const std::string& judged, const std::string& domain) {
    return Verifies("mx.shop.test; dmarc=pass header.from=" + judged, "a@" + domain);
  };
  EXPECT_TRUE(covers("example.org", "eu.billing.example.org"));
  EXPECT_TRUE(covers("example.co.uk", "billing.example.co.uk"));
  EXPECT_FALSE(covers("org", "example.org"));
  EXPECT_FALSE(covers("co.uk", "billing.example.co.uk"));
  EXPECT_FALSE(covers("github.io", "example.github.io"));
  EXPECT_FALSE(covers("amazonaws.com", "a.example.s3.amazonaws.com"));
  EXPECT_FALSE(covers("ample.org", "a.example.org"));
  EXPECT_FALSE(covers("billing.example.org", "example.org"));
}

TEST(Verification, TakesAJobIdOnlyFromTheFiltersHighestField) {
  const std::string with_job = "mx.shop.test/4F2A; dmarc=pass header.from=example.org";
  EXPECT_TRUE(Verifies(with_job + kNextField + "mx.shop.test; dkim=pass header.d=example.org"));
  EXPECT_TRUE(Verifies(std::string("mx.shop.test/4F2A; spf=pass") + kNextField + with_job));
  EXPECT_FALSE(Verifies(std::string("mx.shop.test; spf=none") + kNextField + with_job));
  EXPECT_FALSE(Verifies(std::string("mx.shop.test/4F2A; dmarc=fail") + kNextField + kPass));
  EXPECT_FALSE(Verifies("other.test/" + with_job));
}

TEST(Verification, DoubtsAPassThatMayRestOnAForgedSignatureResult) {
  const std::string above = std::string(kPass) + kNextField;
  const std::string forged = "; dkim=pass header.d=example.org";
  EXPECT_FALSE(Verifies(above + "mx.shop.test; dkim=none" + kNextField + "mx.shop.test" + forged));
  EXPECT_FALSE(
      Verifies(above + "mx.shop.test; dkim=none" + kNextField + "mx . shop . test" + forged));
  EXPECT_FALSE(Verifies(above + "mx.shop.test; dkim=permerror (bad message/signature format)"));
  EXPECT_TRUE(Verifies(above + "mx.shop.test; dkim=permerror header.d=old.test" + forged));
}

TEST(Verification, TakesResultsWithoutANameOnlyWhenAskedToAndOnlyFromTheTop) {
  const std::string unnamed =
      "spf=pass (sender IP is 192.0.2.25) smtp.mailfrom=example.org; dkim=pass (signature was "
      "verified) header.d=example.org;dmarc=pass action=none header.from=example.org;compauth=pass";
  const auto when_asked = [](const std::string& results) {
    return Verifies(results, "buyer@example.org", "(unnamed)");
  };
  EXPECT_FALSE(Verifies(unnamed));
  EXPECT_TRUE(when_asked(unnamed + kNextField + "dkim=none; dmarc=none header.from=example.org"));
  EXPECT_FALSE(when_asked(std::string("spf=fail") + kNextField + unnamed));
  EXPECT_FALSE(when_asked(std::string("mx.microsoft.com 1; spf=fail") + kNextField + unnamed));
  EXPECT_FALSE(when_asked("\"(unnamed)\"; dmarc=pass header.from=example.org"));
  EXPECT_THAT(ErrorOf(app::ParseConfig("[authentication]\ntrust = ['spf']", "a.toml")).message,
              testing::HasSubstr("is no filter's name"));
}

TEST(MailDate, IsReadWithItsZone) {
  for (const char* date : {"Mon, 2 Mar 2026 10:00:00 +0100", "02 Mar 2026 04:00 -0500 (EST)",
                           "Mon, 02 Mar 2026 09:00:00 GMT"}) {
    EXPECT_EQ(FormatTimestamp(ParseMailDate(date).value()), "2026-03-02T09:00:00Z");
  }
  EXPECT_FALSE(ParseMailDate("yesterday"));
}

}  // namespace
}  // namespace mailcell::mail
