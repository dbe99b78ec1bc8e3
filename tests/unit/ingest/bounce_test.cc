#include <gmock/gmock.h>

#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Bounce, NamesTheReplyThatFailedAndNoEarlierOne) {
  const std::string returned =
      "References: <mailcell.1@shop.test>\r\nMessage-Id:\r\n <mailcell.2@shop.test>\r\n";
  EXPECT_THAT(BouncedReplies({"Action: failed\r\n" + returned}),
              ElementsAre("<mailcell.2@shop.test>"));
  EXPECT_THAT(BouncedReplies({"", "This is qmail.\n" + returned}),
              ElementsAre("<mailcell.2@shop.test>"));
  EXPECT_THAT(BouncedReplies({"Action: delayed\r\n" + returned}), IsEmpty());
  EXPECT_THAT(BouncedReplies({"Action: failed\r\nMessage-ID: <mailcell.2"}), IsEmpty());
}

}  // namespace
}  // namespace mailcell::ingest::mime
