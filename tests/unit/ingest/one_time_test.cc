#include "ingest/links/steps.h"
#include "tests/support/results.h"

namespace mailcell::ingest::links {
namespace {

using testing::ElementsAre;
using testing::Key;

std::string_view KindOf(std::string_view url) { return OneTimeKindOf(WebUrl::Parse(url).value()); }

TEST(OneTimeLinks, AreKnownByTheirAddress) {
  for (const std::string target :
       {"/unsubscribe?u=1", "/wf/Unsub/9", "/?action=optOut", "/newsletter/abmelden",
        "/users/confirmation?confirmation_token=x", "/account/verify-email/1", "/activate/9",
        "/password/reset/abc", "/__/auth/action?mode=resetPassword&oobCode=x",
        "/wp-login.php?action=rp&key=x", "/magic-link/1", "/signin/Zm9vYmFyYmF6cXV4MTIz",
        "/orders/5/cancel", "/invitations/7", "/r?url=https%253A%252F%252Fb.test%252Funsubscribe",
        "/confirm/5/receipt.pdf"}) {
    EXPECT_NE(KindOf("https://a.test" + target), "") << target;
  }
  EXPECT_NE(KindOf("https://unsubscribe.a.test/x"), "");
}

TEST(OneTimeLinks, TrackingAndDownloadsAreNotAmongThem) {
  for (const std::string target :
       {"/track?tracknum=1Z999AA10123456784", "/invoices/48221/download?token=Zm9vYmFyYmF6cXV4MTIz",
        "/order-confirmation/48221", "/files/Confirmation_48221.pdf",
        "/parcel/1?utm_campaign=confirm&utm_source=reset", "/login", "/authors/preset",
        "/cancellation-policy", "/ls/click?upn=Zm9vYmFyYmF6cXV4MTIz"}) {
    EXPECT_EQ(KindOf("https://a.test" + target), "") << target;
  }
}

TEST(OneTimeLinks, AnOpaqueOneIsKnownByItsLabel) {
  const MarkedLinks marked = FindMarkedLinks(
      "Content-Type: text/html\n\n<a href=http://a.test/1>Track</a> <a "
      "href=http://a.test/2><b>Unsubscribe</b></a>"
      "<p>Click <a href=http://a.test/3>here</a> to reset your password.<p><a "
      "href=http://a.test/4>Invoice</a>"
      "<p><a href=http://a.test/5><img alt='Confirm your email'></a>",
      "Can you confirm where it is? http://a.test/6\n\nTo opt out, visit:\nhttp://a.test/7\nI did "
      "not unsubscribe. See http://a.test/8",
      {});
  EXPECT_THAT(marked, ElementsAre(Key("http://a.test/2"), Key("http://a.test/3"),
                                  Key("http://a.test/5"), Key("http://a.test/7")));
}

TEST(OneTimeLinks, ListUnsubscribeCountsInAForwardedMailToo) {
  const MarkedLinks marked = FindMarkedLinks(
      "List-Unsubscribe: <mailto:x@a.test>,\r\n <HTTP://A.test/\r\n 1>\r\nContent-Type: "
      "message/rfc822\r\n\r\n"
      "List-Unsubscribe: <http://a.test/2>\r\n\r\nhttp://a.test/3\r\n",
      "", {});
  EXPECT_THAT(marked, ElementsAre(Key("http://a.test/1"), Key("http://a.test/2")));
}

}  // namespace
}  // namespace mailcell::ingest::links
