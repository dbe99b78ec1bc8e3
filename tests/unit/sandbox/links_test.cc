// The rules for links, as pure functions: nothing here opens a socket.

#include "app/config/config.h"
#include "base/files.h"
#include "base/protocol/job.h"
#include "base/protocol/record_json.h"
#include "sandbox/links/address_rule.h"
#include "sandbox/links/proxy_request.h"
#include "tests/support/results.h"

namespace mailcell::sandbox::links {
namespace {

using namespace std::literals;
using testing::ElementsAre;
using testing::HasSubstr;

// As the gateway goes from a link's host to a judgement.
std::string_view ObjectionToHost(std::string_view host,
                                 const std::vector<std::string>& allowed = {}) {
  std::vector<IpRange> ranges;
  ranges.reserve(allowed.size());
  for (const std::string& range : allowed) ranges.push_back(IpRange::Parse(range).value());
  const WebUrl url = WebUrl::Parse(fmt::format("http://{}/", host)).value();
  return ObjectionTo(IpAddress::Parse(url.host).value(), ranges,
                     {*IpAddress::Parse("93.184.0.7"), *IpAddress::Parse("2a01:4f8::7")});
}

void ExpectObjection(std::string_view word, const std::vector<std::string_view>& hosts) {
  for (const std::string_view host : hosts)
    EXPECT_THAT(ObjectionToHost(host), HasSubstr(word)) << host;
}

TEST(AddressRule, KnowsLoopbackInEverySpelling) {
  ExpectObjection("loopback",
                  {"127.0.0.1", "127.255.255.254", "127.1", "127.0.1", "2130706433", "0x7f000001",
                   "0X7F.1", "017700000001", "0177.0.0.01", "127.0.0.1.", "%31%32%37.0.0.1",
                   "１２７.０.０.１", "shop.test@127.0.0.1", "[::1]", "[0:0:0:0:0:0:0:1]",
                   "[::ffff:127.0.0.1]", "[::FFFF:7f00:1]", "[64:ff9b::7f00:1]"});
}

TEST(AddressRule, RefusesAllThatIsNotPublic) {
  ExpectObjection(
      "private", {"10.0.0.0", "10.255.255.255", "172.16.0.0", "172.31.255.255", "192.168.0.1",
                  "100.64.0.0", "100.127.255.255", "100.100.100.200", "[fc00::]", "[fd00:ec2::254]",
                  "[fec0::1]", "[::ffff:10.0.0.1]", "[64:ff9b::10.0.0.1]"});
  ExpectObjection("metadata", {"169.254.169.254", "2852039166", "0xa9.0xfe.0xa9.0xfe",
                               "168.63.129.16", "[::ffff:a9fe:a9fe]", "[64:ff9b::a9fe:a9fe]"});
  ExpectObjection("link-local", {"169.254.0.1", "169.254.170.2", "[fe80::1]", "[febf::1]"});
  ExpectObjection("multicast", {"224.0.0.1", "239.255.255.255", "[ff02::1]"});
  ExpectObjection("reserved", {"0", "0.0.0.0", "0.1.2.3", "192.0.0.192", "192.0.2.1", "198.19.0.1",
                               "240.0.0.1", "255.255.255.255", "[::]", "[100::1]", "[2001:db8::1]",
                               "[2001:10::1]", "[5f00::1]"});
  ExpectObjection("tunnels", {"[::127.0.0.1]", "[::ffff:0:10.0.0.1]", "[2002:7f00:1::]",
                              "[2001:0:4136:e378:8000:63bf:80ff:fffe]", "[64:ff9b:1::a00:1]",
                              "[2a01::5efe:10.0.0.1]", "[2a01::200:5efe:10.0.0.1]"});
  ExpectObjection("this host",
                  {"93.184.0.7", "[::ffff:93.184.0.7]", "[64:ff9b::93.184.0.7]", "[2a01:4f8::7]"});
}

TEST(AddressRule, PassesThePublicNeighboursOfEachRange) {
  for (const char* host :
       {"1.0.0.0",     "9.255.255.255",   "11.0.0.0",          "100.63.255.255",
        "100.128.0.0", "126.255.255.255", "128.0.0.0",         "169.253.255.255",
        "169.255.0.0", "172.15.255.255",  "172.32.0.0",        "192.167.255.255",
        "192.169.0.0", "223.255.255.255", "93.184.0.8",        "[2001:200::1]",
        "[2003::1]",   "[2a01:4f8::8]",   "[::ffff:11.0.0.1]", "[64:ff9b::11.0.0.1]"}) {
    EXPECT_EQ(ObjectionToHost(host), "") << host;
  }
}

TEST(AddressRule, AnAllowedRangeOpensOnlyItself) {
  EXPECT_EQ(ObjectionToHost("10.1.127.255", {"10.1.0.0/17"}), "");
  EXPECT_EQ(ObjectionToHost("[::ffff:10.1.0.1]", {"10.1.0.0/17"}), "");
  EXPECT_EQ(ObjectionToHost("[fd00::1]", {"fd00::/8"}), "");
  EXPECT_EQ(ObjectionToHost("93.184.0.7", {"93.184.0.7"}), "");
  EXPECT_NE(ObjectionToHost("10.1.128.0", {"10.1.0.0/17"}), "");
  EXPECT_NE(ObjectionToHost("[64:ff9b::10.1.0.1]", {"10.1.0.0/17"}), "");
  EXPECT_NE(ObjectionToHost("127.0.0.1", {"::/0"}), "");
  EXPECT_NE(ObjectionToHost("[::1]", {"0.0.0.0/0"}), "");
}

TEST(WebUrl, RefusesWhatIsNeitherANameNorAnAddress) {
  for (const std::string_view url :
       {"http://[fe80::1%25eth0]/"sv, "http://[::1%1]/"sv, "http://::1/"sv, "http://[::1/"sv,
        "http://1.2.3.4.5/"sv, "http://256.0.0.1/"sv, "http://4294967296/"sv, "http://08.0.0.1/"sv,
        "http://127.0.0.1%20x/"sv, "http://a.test%00.b.test/"sv, "http://a\0b/"sv,
        "http://a%0d%0ab/"sv, "http://a..test/"sv, "http://"sv, "http://a:0/"sv,
        "http://a:65616/"sv, "http://a:x/"sv, "file:///etc/passwd"sv}) {
    EXPECT_FALSE(WebUrl::Parse(url)) << url;
  }
}

TEST(WebUrl, ReadsAnAddressAsABrowserDoes) {
  const auto text = [](std::string_view url) { return WebUrl::Parse(url).value().text(); };
  EXPECT_EQ(text("HTTPS://u:p@Bücher.Test.:443?q=a b#top"), "https://xn--bcher-kva.test/?q=a%20b");
  EXPECT_EQ(text("https://a.test:/path"), "https://a.test/path");
  EXPECT_EQ(text("http://evil.test\\@good.test/"), "http://evil.test/@good.test/");
  EXPECT_EQ(text("http://[0::1]:8080/é\r\n"), "http://[::1]:8080/%C3%A9%0D%0A");
}

TEST(ProxyRequest, IsAGetOrATunnel) {
  const WebUrl url =
      Must(ParseProxyRequest("GET http://a.test:81/x?y HTTP/1.1\r\nHost: b.test\r\n\r\n"));
  EXPECT_THAT(OriginRequest(url), testing::StartsWith("GET /x?y HTTP/1.1\r\nHost: a.test:81\r\n"));
  EXPECT_EQ(Must(ParseProxyRequest("CONNECT [::1]:8443 HTTP/1.1")).text(), "https://[::1]:8443/");
  for (const char* head : {"", "POST http://a.test/ HTTP/1.1", "GET / HTTP/1.1",
                           "GET https://a.test/ HTTP/1.1", "GET http://a.test/"}) {
    EXPECT_FALSE(ParseProxyRequest(head).ok()) << head;
  }
}

LinkSettings LinksFrom(const std::string& keys) {
  return Must(app::ParseConfig("[links]\n" + keys, "m.toml")).sandbox.links;
}

TEST(LinkPolicy, AllowsNothingByDefaultAndMatchesWholeLabels) {
  EXPECT_FALSE(LinksFrom("").Check("carrier.test", 443).ok());
  const LinkSettings links = LinksFrom("allow = ['*.Carrier.test', 'shop.test.']");
  for (const char* host : {"a.carrier.test", "a.b.carrier.test", "shop.test"})
    EXPECT_TRUE(links.Check(host, 443).ok()) << host;
  for (const char* host :
       {"carrier.test", "evilcarrier.test", "a.carrier.test.evil.test", "a.shop.test"}) {
    EXPECT_FALSE(links.Check(host, 443).ok()) << host;
  }
  EXPECT_TRUE(LinksFrom("allow = '*'").Check("any.test", 80).ok());
  EXPECT_FALSE(LinksFrom("allow = '*'").Check("any.test", 25).ok());
}

TEST(LinkPolicy, ReachesTheGuestWithTheJob) {
  const LinkSettings links =
      LinksFrom("allow = 'a.test'\nports = [8080]\nconnections = 3\nsize = '1MB'\ntime = '5s'");
  const DetonationJob job =
      Must(DecodeJob(EncodeJob({.document_name = "a b\n", .links = links.policy()})));
  EXPECT_THAT(job.links.allow, ElementsAre("a.test"));
  EXPECT_THAT(job.links.ports, ElementsAre(8080));
  EXPECT_EQ(job.links.connections, 3);
  EXPECT_EQ(job.links.bytes, 1 << 20);
  EXPECT_EQ(job.links.time, 5s);
  EXPECT_EQ(job.document_name, "a b\n");
}

TEST(LinkPolicy, AFaultNamesItsKey) {
  for (const std::string keys :
       {"allow = 'https://a.test/'", "allow = 'a.*.test'", "allow = '*a.test'", "allow = '*.'",
        "allow = '*.0.0.1'", "allow = 'a.test:443'", "allow_ranges = '10.0.0.1/8'",
        "allow_ranges = '10.0.0.0/33'", "allow_ranges = 'lan'", "ports = [0]", "ports = ['80']",
        "ca_file = '/dev/null'"}) {
    EXPECT_THAT(ErrorOf(app::ParseConfig("[links]\n" + keys, "m.toml")).message,
                HasSubstr("m.toml:2: links." + keys.substr(0, keys.find(' '))));
  }
}

TEST(LinkPolicy, G4_OnlyTheCertificatesOfACaFileGoToACell) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const auto pem = [](std::string_view label, std::string_view end) {
    return fmt::format("-----BEGIN {0}-----{1}AAAA{1}-----END {0}-----{1}", label, end);
  };
  Must(ReplaceFile(folder.path() + "/ca.pem",
                   "\xEF\xBB\xBF" + pem("CERTIFICATE", "\r\n") + pem("PRIVATE KEY", "\r\n")));
  EXPECT_EQ(LinksFrom(fmt::format("ca_file = '{}/ca.pem'", folder.path())).authorities,
            pem("CERTIFICATE", "\n"));
}

TEST(LinkRecord, G7_ADownloadIsKeptAndCountsForTheVerdict) {
  Report report{.links = {{"http://a.test/"},
                          {"http://b.test/", LinkStatus::kFetched, "redirected",
                           Attachment{.status = ReadStatus::kRead}}}};
  EXPECT_EQ(VerdictOf(report), Verdict::kClean);
  report.links[1].download->children.push_back({.status = ReadStatus::kEncrypted});
  EXPECT_EQ(VerdictOf(report), Verdict::kUnchecked);
  EXPECT_EQ(Must(DecodeRecord<Report>(EncodeRecord(report))), report);
  // As every link was stored before any could be followed.
  EXPECT_THAT(EncodeRecord(report),
              HasSubstr(R"({"url":"http://a.test/","status":"not_followed"})"));
}

}  // namespace
}  // namespace mailcell::sandbox::links
