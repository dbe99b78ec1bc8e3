#include <gtest/gtest.h>

#include "base/time.h"
#include "storage/intake/steps.h"

namespace mailcell::mail {
namespace {

bool Verifies(const std::string& results) {
  return storage::intake::IsVerified(
      HeaderBlock::Parse("Authentication-Results: " + results + "\r\n\r\n"),
      *Address::Parse("buyer@example.org"), {"mx.shop.test"});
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

TEST(MailDate, IsReadWithItsZone) {
  for (const char* date : {"Mon, 2 Mar 2026 10:00:00 +0100", "02 Mar 2026 04:00 -0500 (EST)",
                           "Mon, 02 Mar 2026 09:00:00 GMT"}) {
    EXPECT_EQ(FormatTimestamp(ParseMailDate(date).value()), "2026-03-02T09:00:00Z");
  }
  EXPECT_FALSE(ParseMailDate("yesterday"));
}

}  // namespace
}  // namespace mailcell::mail
