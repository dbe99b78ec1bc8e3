// Who gets in, and what a request must show.
#include <csignal>

#include "approval/web/credentials.h"
#include "approval/web/html.h"
#include "base/text.h"
#include "storage/queue/account_store.h"
#include "tests/system/web/web_site.h"

namespace mailcell::approval::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Guards = WebTest;

DeskClient::Fields Approval(DeskClient& client, const std::string& id) {
  DeskClient::Fields fields = HiddenFieldsOf(client.Get("/message/" + id).body);
  fields.emplace("do", "approve");
  return fields;
}

TEST(HtmlBuilder, G7_StringsAreTextInContentAndAttributes) {
  EXPECT_EQ(
      El("p.a.b", {Attr("title", "\"><i>"), "<b>&'\xE2\x80\xAE"}).markup(),
      R"(<p title="&#34;&#62;&#60;i&#62;" class="a b">&#60;b&#62;&#38;&#39;&#60;U+202E&#62;</p>)");
  EXPECT_EQ(WithoutSpelling("a<U+200F>b <U+0041> <U+200F <U+"),
            "a\xE2\x80\x8F"
            "b <U+0041> <U+200F <U+");
}

TEST_F(Guards, G8_OnlyAFormOfOursInASessionDecides) {
  Start();
  const std::string id = Plant();
  const std::string path = "/message/" + id;
  DeskClient ann = LoggedIn();
  const DeskClient::Fields approval = Approval(ann, id);

  DeskClient stranger(port);
  for (const std::string& page :
       {std::string("/"), std::string("/dashboard"), path, path + "/preview/1"}) {
    EXPECT_THAT(stranger.Get(page).headers["location"], StartsWith("/login")) << page;
  }
  EXPECT_EQ(stranger.Post(path, approval).status, 403);
  EXPECT_EQ(LoggedIn().Post(path, approval).status, 403) << "another session's token";
  EXPECT_EQ(ann.Post(path, {{"do", "approve"}, {"revision", "1"}}).status, 403);
  EXPECT_EQ(
      ann.Get(fmt::format("{}?do=approve&revision=1&csrf={}", path, approval.find("csrf")->second))
          .status,
      200);
  EXPECT_EQ(ann.Get("/logout").status, 404);
  for (const char* header :
       {"Origin: http://other.test", "Origin: null", "Sec-Fetch-Site: same-site"}) {
    ann.headers = {header};
    EXPECT_EQ(ann.Post(path, approval).status, 403) << header;
  }
  ann.headers = {fmt::format("Host: rebound.test:{}", port)};
  EXPECT_EQ(ann.Get(path).status, 421);
  EXPECT_EQ(Get(id).state, storage::MessageState::kPending);

  ann.headers = {fmt::format("Origin: http://127.0.0.1:{}", port)};
  EXPECT_EQ(ann.Post(path, approval).status, 303);
  EXPECT_EQ(Get(id).reply->approved_by(), "ann (web)");
  EXPECT_THAT(ann.Get("/").headers["content-security-policy"],
              AllOf(StartsWith("default-src 'none'"), Not(HasSubstr("unsafe"))));
}

TEST_F(Guards, RightsHoldOnEveryRoute) {
  Start();
  AddAccount({"bob", "--mailbox", "Support@shop.test"});
  const std::string id = Plant({.mailbox = "invoices@shop.test",
                                .headers = {.subject = "Salaries", .requester = "a@example.org"},
                                .previews = {{.png = "pixels"}},
                                .outcome = {.triage = {.category = "payroll"}, .draft = "Yes\n"}});
  const std::string path = "/message/" + id;
  DeskClient ann = LoggedIn();
  EXPECT_EQ(ann.Get(path + "/preview/1").body, "pixels");
  EXPECT_EQ(ann.Get(path + "/preview/2").status, 404);
  EXPECT_THAT(ann.Get("/dashboard").body, HasSubstr("payroll"));
  EXPECT_THAT(ann.Get("/?q=salar").body, HasSubstr("Salaries"));

  DeskClient bob = LoggedIn("bob");
  for (const std::string& page :
       {path, path + "/preview/1", std::string("/?mailbox=invoices@shop.test"),
        std::string("/dashboard?mailbox=invoices@shop.test")}) {
    EXPECT_EQ(bob.Get(page).status, 404) << page;
  }
  for (const std::string& page :
       {std::string("/?state=all&q=salar"), std::string("/dashboard"), "/?done=close&was=" + id}) {
    EXPECT_THAT(bob.Get(page).body, AllOf(Not(HasSubstr("Salaries")), Not(HasSubstr("payroll"))));
  }
  EXPECT_EQ(bob.Get("/next").headers["location"], "/");
  DeskClient::Fields fields = HiddenFieldsOf(bob.Get("/").body);
  fields.insert({{"do", "approve"}, {"revision", "1"}, {"pick", id + ":1"}});
  EXPECT_EQ(bob.Post(path, fields).status, 404);
  EXPECT_EQ(bob.Post("/close", fields).status, 409);
  EXPECT_EQ(Get(id).state, storage::MessageState::kPending);

  site.Do({"account", "rights", "bob", "--mailbox", "invoices@shop.test"});
  EXPECT_EQ(LoggedIn("bob").Get(path).status, 200);
}

TEST_F(Guards, SessionsEndWithLogoutAndWithAnyChangeToTheAccount) {
  Start();
  DeskClient ann(port);
  host::HttpResponse welcome = ann.LogIn("Ann", kPassword, "/login?next=//other.test/");
  EXPECT_EQ(welcome.headers["location"], "/");
  EXPECT_THAT(welcome.headers["set-cookie"], HasSubstr("HttpOnly; SameSite=Strict"));
  const std::string stored = EverythingIn(site.storage);
  EXPECT_TRUE(Contains(stored, "$argon2id$"));
  EXPECT_FALSE(Contains(stored, ann.cookies.at("mailcell_session")));
  DeskClient copy = ann;
  ann.Post("/logout", HiddenFieldsOf(ann.Get("/").body));
  EXPECT_EQ(copy.Get("/").status, 303);

  ann = LoggedIn();
  ASSERT_TRUE(
      site.Run({"account", "passwd", "ann"}, "\xEF\xBB\xBFschröders new one\r\n").exit.succeeded());
  const host::HttpResponse late = ann.Post("/message/0", {{"body", "My long answer"}});
  EXPECT_THAT(late.body, AllOf(HasSubstr("session has ended"), HasSubstr("My long answer")));
  EXPECT_EQ(ann.LogIn("ann", kPassword).status, 403);
  EXPECT_EQ(ann.LogIn("ann", "schröders new one").status, 303);

  const auto accounts = Must(storage::AccountStore::Open(site.storage));
  Must(accounts->BeginSession(Must(accounts->Get("ann")), "expired", Duration(0), ""));
  copy.cookies["mailcell_session"] = "expired";
  EXPECT_EQ(copy.Get("/").status, 303);

  EXPECT_EQ(site.Do({"account", "list", "--json"}),
            "{\"name\":\"ann\",\"all_mailboxes\":true,\"mailboxes\":[],\"login\":\"ann\"}\n");
  site.Do({"account", "remove", "ann"});
  EXPECT_EQ(ann.Get("/").status, 303);
  EXPECT_THAT(site.Do({"audit"}),
              AllOf(HasSubstr("account_added"), HasSubstr("logged_in"),
                    HasSubstr("password_changed"), HasSubstr("account_removed")));
}

TEST_F(Guards, BehindAProxyGuessingIsThrottledByClient) {
  Start("url = 'https://Desk.shop.test:443/'\nproxies = '127.0.0.1'");
  DeskClient client(port);
  const auto from = [&](const char* forwarded) {
    client.headers = {"Host: desk.shop.test", "Origin: https://desk.shop.test",
                      fmt::format("X-Forwarded-For: {}", forwarded)};
  };
  from("127.0.0.2");
  EXPECT_EQ(client.Post("/login", {{"name", "ann"}, {"password", kPassword}}).status, 403);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(client.LogIn("ann", "wrong").status, 403);
  from("127.0.0.3, 127.0.0.2");
  EXPECT_EQ(client.LogIn("ann", kPassword).status, 429);
  from("127.0.0.3");
  EXPECT_THAT(client.LogIn("ann", kPassword).headers["set-cookie"],
              AllOf(StartsWith("__Host-"), HasSubstr("; Secure")));
}

TEST_F(Guards, RequestsHaveLimits) {
  Start();
  DeskClient stranger(port);
  EXPECT_EQ(stranger.Send("/login", std::string(2 << 20, 'x')).status, 413);
  DeskClient ann = LoggedIn();
  EXPECT_EQ(ann.Send("/close", std::string(17 << 20, 'x')).status, 413);
  ann.headers = {"Content-Type: multipart/form-data; boundary=b"};
  EXPECT_EQ(
      ann.Send("/close", "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\ncut").status,
      400);
  ann.headers = {"X-Long: " + std::string(40'000, 'x')};
  EXPECT_EQ(ann.Get("/").status, 431);
  ann.headers = {};
  EXPECT_EQ(ann.Get("/?q=%22%00%FF%&offset=-99999999999999999999&state=%3C").status, 200);
  EXPECT_TRUE(site.StopService(SIGTERM).succeeded());
}

TEST_F(Guards, BadAccountsAndSettingsAreRefusedWithTheCause) {
  EXPECT_THAT(site.Run({"serve", "--role", "web"}).err, HasSubstr("no [web]"));
  Configure();
  AddAccount({"ann"});
  EXPECT_THAT(site.Run({"account", "add", "ann"}, kPassword).err, HasSubstr("already"));
  EXPECT_THAT(site.Run({"account", "add", "bob (web)"}, kPassword).err, HasSubstr("lower-case"));
  EXPECT_THAT(site.Run({"account", "add", "bob"}, "short\n").err, HasSubstr("from 10"));
  EXPECT_THAT(site.Run({"account", "add", "bob", "--mailbox", "x@shop.test"}, kPassword).err,
              HasSubstr("no mailbox"));
  EXPECT_THAT(site.Run({"account", "remove", "bob"}).err, HasSubstr("no account bob"));
  for (const auto& [keys, cause] : {std::pair{"listen = '0.0.0.0:8025'", "TLS proxy"},
                                    {"listen = '8025'", "must be like"},
                                    {"url = 'http://desk.shop.test'", "in the clear"},
                                    {"url = 'https://shop.test/desk'", "no path"}}) {
    site.more_tables = fmt::format("[web]\n{}", keys);
    site.WriteConfig();
    EXPECT_THAT(site.Run({"account", "list"}).err, HasSubstr(cause));
  }
}

TEST_F(Guards, G1_MailIsTakenThoughTheDeskCannotStart) {
  const ScriptedSmtpServer squatter({});
  port = squatter.port();
  Configure();
  site.StartPostfix();
  site.StartService("milter,web");
  EXPECT_THAT(site.ServiceLog(), HasSubstr("web.listen: cannot listen"));
  EXPECT_THAT(SmtpClient(site.smtp_port()).Send(MailAbout("Hello")), StartsWith("250"));
  EXPECT_EQ(site.Messages().size(), 1);
}

}  // namespace
}  // namespace mailcell::approval::web
