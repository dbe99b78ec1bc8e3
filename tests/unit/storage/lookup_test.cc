#include <unistd.h>

#include "base/text.h"
#include "storage/lookup/health.h"
#include "storage/lookup/json_rows.h"
#include "storage/lookup/placeholders.h"
#include "tests/support/shop.h"
#include "tests/support/smtp.h"

namespace mailcell::storage::lookup {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string OnSqlite(const std::string& query, const std::string& more = {}) {
  return fmt::format("sqlite = 'shop.db'\nquery = '''{} '''\n{}", query, more);
}

std::string OnShell(const std::string& script, const std::string& more = {}) {
  return fmt::format("command = ['sh', '-c', '''{} ''']\n{}", script, more);
}

// Gives this answer to each request, or none if it is empty.
class OneAnswer {
 public:
  explicit OneAnswer(const std::string& answer)
      : listener_(Must(host::Listener::Start([answer](const Fd& client) {
          std::string request = host::ReadHttpRequest(client);
          host::Say(client, answer);
          if (answer.empty()) AwaitHangUp(client);
          return request;
        }))) {}

  std::string Keys(const std::string& path, const std::string& more = {}) const {
    return fmt::format("url = 'http://{}{}'\n{}", listener_->authority(), path, more);
  }
  std::string Request() { return listener_->Heard().at(0); }

 private:
  std::unique_ptr<host::Listener> listener_;
};

TEST(Placeholders, AreNotFoundInStringsCommentsOrCasts) {
  const Statement postgres = Must(ParseStatement(
      R"(SELECT ':a''; :b', "x:c", E'\' :d', $t$ $$ :e $t$, a$b$, j ? 'k', :id::text -- :f;
         /* /* :g */ :h; */ FROM t WHERE'\'=:requester; -- end)",
      SqlDialect::kPostgres));
  EXPECT_THAT(postgres.parameters, ElementsAre("id", "requester"));
  EXPECT_THAT(postgres.sql, HasSubstr("$1::text"));
  EXPECT_THAT(postgres.sql, HasSubstr(R"('\'= $2 -- end)"));
  const Statement sqlite =
      Must(ParseStatement("SELECT [:a], `:b`, /* /* */ :c, e'\\', :c", SqlDialect::kSqlite));
  EXPECT_THAT(sqlite.parameters, ElementsAre("c", "c"));
}

using Lookups = ShopTest;

TEST_F(Lookups, TheConfigurationNamesEachFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {OnSqlite("SELECT :order, ':requester' -- :requester"), "does not use :requester"},
      {OnSqlite("SELECT :requester, :ordre"), "uses ordre"},
      {OnSqlite("SELECT :requester; DELETE FROM orders"), "one statement"},
      {OnSqlite("SELECT :requester, ?"), "has a parameter with ?"},
      {OnSqlite("SELECT :requester, 'a"), "unclosed"},
      {OnSqlite("SELECT :requester", "command = ['true']"), "second source"},
      {"sqlite = 'shop.db'", "query: is missing"},
      {"query = 'SELECT 1'", "give one of sqlite"},
      {"postgresql = 'postgresql://a:secret@localhost/b'", "belongs in password_file"},
      {"postgresql = 'shop'", "must be like"},
      {"url = 'https://api.test/{order}'", "does not use {requester}"},
      {"url = 'https://{order}.test/{requester}'", "only in its path and query"},
      {"url = 'https://api.test{order}?{requester}'", "only in its path and query"},
      {"url = 'https://api.test/#{requester}'", "never sent"},
      {"url = 'https://api.test/{requester'", "unclosed"},
      {"url = 'ftp://api.test/{requester}'", "is not like"},
      {"url = 'http://api.test/{requester}'\ntoken_file = 't'", "in the clear"},
      {"command = ['true']\nrows = 'data'", "JSON pointer"},
      {"command = ['true']\n[[lookup]]\nname = 'find'\ncommand = ['true']", "find is taken"},
      {"command = ['true']\n[[lookup]]\nname = 'sql'\ncommand = ['true']", "sql is taken"},
      {"command = ['true']\n[model_sql]", "model_sql.postgresql: must be like"},
  };
  for (const auto& [keys, fault] : cases) {
    const Result<LookupSettings> settings = Declare(keys);
    EXPECT_THAT(settings.ok() ? "" : settings.error().message, HasSubstr(fault)) << keys;
  }
  EXPECT_EQ(Must(Find(OnSqlite("SELECT 7", "public = true"))).values, Cells{{"7"}});
}

TEST_F(Lookups, G6_SqliteAnswersOnlyForTheRequester) {
  const std::string keys =
      OnSqlite("SELECT id, carrier FROM orders WHERE email = :requester AND id = :order;");
  EXPECT_EQ(Must(Find(keys)), (Rows{{"id", "carrier"}, {{"48221", "DHL"}}}));
  EXPECT_EQ(Must(Find(keys, "48312", "Maria@example.org")).values, (Cells{{"48312", ""}}));
  EXPECT_THAT(Must(Find(keys, "48150")).values, IsEmpty());
  EXPECT_THAT(Must(Find(keys, "x' OR '1'='1")).values, IsEmpty());
  EXPECT_THAT(Must(Find(keys, "48221", "x'or'1'or'@example.org")).values, IsEmpty());
  EXPECT_THAT(ErrorOf(Find(keys, "48221", "")).message, HasSubstr("no requester"));

  const LookupSettings settings = Must(Declare(keys));
  const Call forged{"find", {{"order", "48150"}, {"requester", "maria@example.org"}}};
  EXPECT_EQ(ErrorOf(LookupSession(settings, kBuyer).Run(forged, Later())).code, Code::kMalformed);
}

TEST_F(Lookups, SqliteOnlyReads) {
  const std::string before = Must(ReadFile(Path("shop.db")));
  for (const std::string& query : std::vector<std::string>{
           "DELETE FROM orders RETURNING id", "PRAGMA journal_mode = WAL", "CREATE TEMP TABLE t(a)",
           fmt::format("ATTACH '{}' AS other", Path("shop.db")),
           fmt::format("VACUUM INTO '{}'", Path("copy.db"))}) {
    EXPECT_THAT(ErrorOf(Find(OnSqlite(query, "public = true"))).message, HasSubstr("only read"));
  }
  EXPECT_EQ(Must(ReadFile(Path("shop.db"))), before);
  EXPECT_FALSE(Find("sqlite = 'typo.db'\nquery = 'SELECT :requester'").ok());
  EXPECT_THAT(Must(ListDirectory(Path(""))), ElementsAre("mailcell.toml", "shop.db"));
}

TEST_F(Lookups, SqliteIsHeldToTheLimits) {
  const std::string endless =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE :requester > '') ";
  EXPECT_EQ(Must(Find(OnSqlite(endless + "SELECT i FROM n", "max_rows = 2"))),
            (Rows{{"i"}, {{"1"}, {"2"}}, true}));
  EXPECT_FALSE(Must(Find(OnSqlite(endless + "SELECT i FROM n LIMIT 2", "max_rows = 2"))).truncated);
  const Rows wide =
      Must(Find(OnSqlite(endless + "SELECT hex(zeroblob(200)) FROM n", "max_size = '1KB'")));
  EXPECT_EQ(wide.values.size(), 2);
  EXPECT_TRUE(wide.truncated);
  EXPECT_EQ(ErrorOf(Find(OnSqlite(endless + "SELECT max(i) FROM n", "timeout = '50ms'"))).code,
            Code::kTimeout);
  EXPECT_EQ(Must(Find(OnSqlite("SELECT x'636166e9'", "public = true"))).values, Cells{{"café"}});
}

TEST(JsonRows, ComeFromListsObjectsAndNull) {
  const char* answer =
      "\xEF\xBB\xBF"
      R"({"data": [{"id": 1, "to": {"city": "Köln"}, "tags": ["a"]}, {"id": 2, "paid": true, "tags": null}],
          "none": null})";
  EXPECT_EQ(Must(RowsFromJson(answer, {.rows = "/data"}, {})),
            (Rows{{"id", "to_city", "tags", "paid"},
                  {{"1", "Köln", R"(["a"])", ""}, {"2", "", "", "true"}}}));
  EXPECT_EQ(Must(RowsFromJson(answer, {"/data", {"to_city"}}, {.max_rows = 1})),
            (Rows{{"to_city"}, {{"Köln"}}, true}));
  EXPECT_EQ(Must(RowsFromJson(answer, {"/data/1", {"id"}}, {})).values, Cells{{"2"}});
  EXPECT_EQ(Must(RowsFromJson(answer, {.rows = "/none"}, {})), Rows{});
  EXPECT_THAT(ErrorOf(RowsFromJson(answer, {.rows = "/x"}, {})).message,
              HasSubstr("nothing at /x"));
  EXPECT_THAT(ErrorOf(RowsFromJson("[1]", {}, {})).message, HasSubstr("list of objects"));
}

TEST_F(Lookups, G6_AnArgumentCannotChangeTheRestOfAUrl) {
  Write("token", "\xEF\xBB\xBFsesame\r\n");
  OneAnswer server("HTTP/1.0 200 OK\r\n\r\n[{\"id\": 48221}]");
  const std::string keys = server.Keys("/o?email={requester}&id={order}", "token_file = 'token'");
  EXPECT_EQ(Must(Find(keys, "1&email=m#", "a+b@example.org")).values, Cells{{"48221"}});
  const std::string request = server.Request();
  EXPECT_THAT(request, HasSubstr("GET /o?email=a%2Bb%40example%2Eorg&id=1%26email%3Dm%23 HTTP"));
  EXPECT_THAT(request, HasSubstr("\r\nAuthorization: Bearer sesame\r\n"));

  const std::string in_path = server.Keys("/{requester}/orders/{order}");
  for (const char* order : {"..", "../../maria@example.org/orders/1", "%2e%2e"}) {
    EXPECT_EQ(ErrorOf(Find(in_path, order)).code, Code::kMalformed) << order;
  }
  EXPECT_THAT(ErrorOf(Find(in_path, "1", "x/maria@example.org")).message, HasSubstr("none of /"));
}

TEST_F(Lookups, AnHttpFailureIsNotTakenForNoRows) {
  const auto ask = [&](const std::string& answer, const std::string& more = {}) {
    return Find(OneAnswer(answer).Keys("/{requester}", more));
  };
  EXPECT_THAT(ErrorOf(ask("HTTP/1.0 404 No\r\n\r\n[]")).message, HasSubstr("status 404"));
  EXPECT_EQ(Must(ask("HTTP/1.0 404 No\r\n\r\n", "allow_404 = true")), Rows{});
  EXPECT_THAT(ErrorOf(ask("HTTP/1.0 302 Found\r\nLocation: /b\r\n\r\n[]")).message,
              HasSubstr("status 302"));
  EXPECT_EQ(ErrorOf(ask("HTTP/1.0 200 OK\r\n\r\n<html>")).code, Code::kFailed);
  EXPECT_FALSE(ask("", "timeout = '50ms'").ok());
}

TEST_F(Lookups, ATokenGoesInTheNamedHeaderAndItsFileIsNotNamedToACell) {
  OneAnswer server("HTTP/1.0 200 OK\r\n\r\nnull");
  const std::string keys = server.Keys("/{requester}", "token_file = 't'\ntoken_header = 'X-Key'");
  Write("t", "\n");
  EXPECT_EQ(ErrorOf(Find(keys)).code, Code::kFailed);
  Write("t", "sesame");
  Must(Find(keys));
  EXPECT_THAT(server.Request(), HasSubstr("\r\nX-Key: sesame\r\n"));
}

TEST_F(Lookups, ACommandGetsJsonAndIsHeldToTheLimits) {
  EXPECT_EQ(Must(Find("command = ['cat']", "$(id) \"x\"")),
            (Rows{{"name", "args_order", "requester"}, {{"find", "$(id) \"x\"", kBuyer}}}));
  EXPECT_THAT(ErrorOf(Find(OnShell("echo []; echo no luck >&2; exit 3"))).message,
              HasSubstr("exited with status 3: no luck"));
  EXPECT_EQ(ErrorOf(Find("command = ['yes']")).code, Code::kTooLarge);
  EXPECT_EQ(ErrorOf(Find(OnShell("sleep 600", "timeout = '50ms'"))).code, Code::kTimeout);
}

TEST_F(Lookups, WhatACommandLeavesRunningIsEnded) {
  // The lock is held until the last process that has the descriptor is gone.
  Must(Find(OnShell("exec 9>lock; flock 9; sleep 600 & echo []")));
  Must(OutputOf({.argv = {"flock", "--timeout=60", Path("lock"), "true"}}));
}

TEST_F(Lookups, DoctorNamesEachOneThatCannotWork) {
  const auto fault = [&](const std::string& keys) {
    return ErrorOf(CheckLookups(Must(Declare(keys))).at(0)).message;
  };
  EXPECT_THAT(fault(OnSqlite(R"(SELECT "emial" FROM orders WHERE :requester)")),
              testing::ContainsRegex("no such column: \"?emial"));
  EXPECT_THAT(fault("command = ['./missing']"), HasSubstr("cannot run"));
  EXPECT_THAT(fault("url = 'https://api.test/{requester}'\ntoken_file = 'gone'"),
              HasSubstr(Path("gone")));
}

TEST_F(Lookups, TheCommandTriesTheSampleShop) {
  Write("mailcell.toml", Shipped("shop/mailcell.toml"));
  const Output all = Mailcell({"lookup", "test", kBuyer});
  EXPECT_EQ(all.exit.status, 0);
  EXPECT_THAT(all.out, HasSubstr("orders(): 2 rows"));
  EXPECT_THAT(all.out, Not(HasSubstr("48150")));
  EXPECT_THAT(all.err, HasSubstr("not run: order: order is missing"));

  const Output one =
      Mailcell({"lookup", "test", kBuyer, "--arg", "order=48221", "--name", "order", "--json"});
  EXPECT_THAT(Split(one.out, '\n'),
              ElementsAre(HasSubstr(R"("rows":[["48221","Stoneware teapot","delivered","4200",)")));

  for (const char* misuse :
       {"--name=order", "--name=x", "--arg=x=1", "--arg=order", "--arg=order=", "--sql=SELECT 1"}) {
    const Output refused = Mailcell({"lookup", "test", kBuyer, misuse});
    EXPECT_EQ(refused.exit.status, 2) << misuse;
    EXPECT_THAT(refused.err, Not(IsEmpty())) << misuse;
  }
  EXPECT_EQ(Mailcell({"lookup", "test", "buyer"}).exit.status, 2);
  Write("shop.db", "");
  EXPECT_EQ(Mailcell({"lookup", "test", kBuyer}).exit.status, 1);
}

TEST_F(Lookups, G7_TheCommandEscapesWhatItShows) {
  Write("answer", R"({"a\u001b": "\u001b[2J"})");
  Must(Declare("command = ['cat', 'answer']"));
  const std::string shown = Mailcell({"lookup", "test", kBuyer, "--arg=order=1"}).out;
  EXPECT_THAT(shown, HasSubstr("<U+001B>[2J"));
  EXPECT_THAT(shown, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace mailcell::storage::lookup
