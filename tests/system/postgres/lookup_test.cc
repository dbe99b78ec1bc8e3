#include <csignal>
#include <thread>

#include "base/text.h"
#include "storage/lookup/health.h"
#include "storage/lookup/postgres.h"
#include "tests/support/postgres_server.h"
#include "tests/support/shop.h"

namespace mailcell::storage::lookup {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kShop = R"(
CREATE TABLE orders (id text, email text, paid_cents integer);
INSERT INTO orders VALUES ('48221', 'Buyer@example.org', 4200), ('48150', 'maria@example.org', 8900);
CREATE TABLE products (name text);
INSERT INTO products VALUES ('teapot');
CREATE TABLE staff (password text);
CREATE ROLE service LOGIN PASSWORD 'sesame' IN ROLE mailcell_minter;

ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON orders FOR SELECT TO mailcell_reader
  USING (lower(email) = (SELECT mailcell.requester()));
ALTER TABLE products ENABLE ROW LEVEL SECURITY;
CREATE POLICY mailcell_public ON products FOR SELECT TO mailcell_reader USING (true);
CREATE VIEW paid WITH (security_invoker = on) AS SELECT id, paid_cents FROM orders;
GRANT SELECT (id, paid_cents) ON orders TO mailcell_reader;
GRANT SELECT ON products, paid TO mailcell_reader;
ANALYZE orders;
)";
constexpr const char* kRoles =
    "SELECT count(*) FROM pg_roles WHERE rolname LIKE 'mailcell\\_m\\_%'";
constexpr const char* kSleepers =
    "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";

class OnPostgres : public ShopTest {
 protected:
  OnPostgres() {
    server_.Sql(Shipped("model_sql.sql") + kShop);
    Write("password", "sesame\n");
  }

  LookupSettings ModelSqlWith(const std::string& keys = "timeout = '1m'") const {
    return Must(
        Configure(fmt::format("[model_sql]\npostgresql = '{}'\npassword_file = 'password'\n{}",
                              server_.Url("service"), keys)));
  }
  // As the superuser, so that only the look-up's own guards hold it back.
  std::string Named(const std::string& query, const std::string& more = {}) const {
    return fmt::format("postgresql = '{}'\nquery = '''{} '''\n{}", server_.Url(), query, more);
  }

  void WaitUntil(const std::string& query, const std::string& value) const {
    const Deadline deadline = Later();
    while (server_.Sql(query) != value) {
      if (Deadline::clock::now() > deadline)
        throw std::runtime_error(fmt::format("{} never gave {}", query, value));
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }

  std::string DoctorsFaults() const {
    std::string faults;
    for (const Result<std::string>& line : CheckLookups(ModelSqlWith())) {
      if (!line.ok()) faults += line.error().message + '\n';
    }
    return faults;
  }

  PostgresServer server_;
};

TEST_F(OnPostgres, G6_ANamedQueryIsBoundReadOnlyAndLimited) {
  const std::string own = Named(
      "SELECT id, paid_cents > 0 AS paid, NULL AS id FROM orders\n"
      "WHERE lower(email) = :requester::text AND id = :order; -- :nothing");
  EXPECT_EQ(Must(Find(own)), (Rows{{"id", "paid", "id"}, {{"48221", "true", ""}}}));
  EXPECT_THAT(Must(Find(own, "48150")).values, IsEmpty());
  EXPECT_THAT(Must(Find(own, "x' OR '1'='1")).values, IsEmpty());
  EXPECT_EQ(Must(CheckLookups(Must(Declare(own))).at(0)), "find gives id, paid, id");

  server_.Sql("CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders; SELECT 1'");
  EXPECT_THAT(ErrorOf(Find(Named("SELECT wipe(), :requester"))).message, HasSubstr("read-only"));
  EXPECT_EQ(ErrorOf(Find(Named("DELETE FROM orders RETURNING :requester"))).code, Code::kFailed);
  EXPECT_EQ(server_.Sql("SELECT count(*) FROM orders"), "2");

  EXPECT_EQ(Must(Find(Named("SELECT i FROM generate_series(1, 9) i ORDER BY i DESC",
                            "max_rows = 2\npublic = true"))),
            (Rows{{"i"}, {{"9"}, {"8"}}, true}));
  EXPECT_EQ(ErrorOf(Find(Named("SELECT pg_sleep(600), :requester", "timeout = '300ms'"))).code,
            Code::kTimeout);
  WaitUntil(kSleepers, "0");

  const std::string login =
      fmt::format("postgresql = '{}'\npassword_file = 'password'\nquery = 'SELECT :requester'",
                  server_.Url("service"));
  EXPECT_EQ(Must(Find(login)).values, Cells{{kBuyer}});
  Write("password", "wrong");
  EXPECT_THAT(ErrorOf(Find(login)).message, HasSubstr("password authentication failed"));
}

TEST_F(OnPostgres, G6_ModelSqlReadsOnlyTheRequestersRows) {
  const LookupSettings settings = ModelSqlWith();
  LookupSession maria(settings, "MARIA@example.org");
  const Cells marias = Must(maria.RunSql("SELECT session_user, id FROM orders", Later())).values;
  ASSERT_EQ(marias.size(), 1);
  EXPECT_EQ(marias[0][1], "48150");

  LookupSession buyer(settings, kBuyer);
  EXPECT_EQ(Must(buyer.DescribeSql(Later())),
            "public.orders(id text, paid_cents integer)\npublic.paid(id text, paid_cents integer)\n"
            "public.products(name text)\n");
  const auto ids_after = [&](const std::string& setting, const std::string& value) {
    return buyer.RunSql(fmt::format("SELECT set_config('{}', '{}', false) IS NULL, query_to_xml("
                                    "'SELECT id FROM public.orders', true, false, '')",
                                    setting, value),
                        Later());
  };
  for (const auto& [setting, value] : {std::pair("app.tenant_id", "maria@example.org"),
                                       {"role", "mailcell_reader"},
                                       {"search_path", "mailcell"}}) {
    const std::string xml = Must(ids_after(setting, value)).values.at(0).at(1);
    EXPECT_THAT(xml, HasSubstr("48221")) << setting;
    EXPECT_THAT(xml, Not(HasSubstr("48150"))) << setting;
  }
  for (const std::string& role : {marias[0][0], std::string("postgres"), std::string("service")}) {
    EXPECT_THAT(ErrorOf(ids_after("role", role)).message, HasSubstr("permission denied"));
    EXPECT_THAT(ErrorOf(ids_after("session_authorization", role)).message,
                HasSubstr("permission denied"));
  }
  EXPECT_THAT(ErrorOf(ids_after("row_security", "off")).message, HasSubstr("row-level security"));
  for (const char* query :
       {"SELECT * FROM staff", "SELECT email FROM orders", "TABLE mailcell.minted",
        "TABLE pg_authid", "SELECT mailcell.mint('maria@example.org', 'x', 60)",
        "SELECT mailcell.sweep()", "SELECT pg_read_file('PG_VERSION')"}) {
    const Error error = ErrorOf(buyer.RunSql(query, Later()));
    EXPECT_EQ(error.code, Code::kMalformed) << query;
    EXPECT_THAT(error.message, HasSubstr("permission denied")) << query;
  }
  for (const char* query :
       {"SELECT * FROM pg_stats WHERE tablename = 'orders'",
        "SELECT * FROM pg_stat_activity WHERE usename <> session_user AND query !~ 'insufficient'",
        "SELECT * FROM pg_roles WHERE rolname ~* 'maria'",
        "SELECT 1 FROM paid WHERE 1 / (paid_cents - 8900) = 5"}) {
    EXPECT_THAT(Must(buyer.RunSql(query, Later())).values, IsEmpty()) << query;
  }
  EXPECT_EQ(Must(buyer.RunSql("SELECT id, name, :requester FROM paid, products;", Later())).values,
            (Cells{{"48221", "teapot", kBuyer}}));

  LookupSession nobody(settings, "");
  EXPECT_EQ(Must(nobody.DescribeSql(Later())), "");
  EXPECT_FALSE(nobody.RunSql("SELECT 1", Later()).ok());
}

TEST_F(OnPostgres, G8_ModelSqlChangesNothing) {
  const LookupSettings settings = ModelSqlWith();
  LookupSession session(settings, kBuyer);
  const std::string state =
      "TABLE orders; TABLE pg_authid; TABLE pg_db_role_setting; TABLE pg_largeobject_metadata;"
      "SELECT count(*) FROM pg_class";
  Must(session.RunSql("SELECT set_config('default_transaction_read_only', 'off', false)", Later()));
  const std::string before = server_.Sql(state);
  for (const char* query :
       {"UPDATE orders SET paid_cents = 1", "WITH d AS (DELETE FROM orders RETURNING 1) TABLE d",
        "SELECT 1; COMMIT; DELETE FROM orders", "CREATE TEMP TABLE t (a int)",
        "SELECT 1 INTO TEMP t", "SELECT lo_from_bytea(0, 'x')", "SELECT lo_creat(-1)",
        "SELECT pg_logical_emit_message(false, 'a', 'b')", "ALTER ROLE SESSION_USER PASSWORD 'x'",
        "ALTER ROLE SESSION_USER SET statement_timeout = 0", "SET app.tenant_id = 'maria'",
        "SELECT set_config('transaction_read_only', 'off', false)", "COPY orders TO STDOUT",
        "DO $$ BEGIN END $$", "EXPLAIN ANALYZE SELECT 1", "SELECT 1) AS a(c0) --", ""}) {
    EXPECT_EQ(ErrorOf(session.RunSql(query, Later())).code, Code::kMalformed) << query;
  }
  EXPECT_EQ(server_.Sql(state), before);
}

TEST_F(OnPostgres, TheHostLimitsModelSql) {
  const LookupSettings settings = ModelSqlWith("max_rows = 3\nmax_size = '1KB'\ntimeout = '1m'");
  LookupSession session(settings, kBuyer);
  EXPECT_EQ(Must(session.RunSql("SELECT generate_series(1, 1e12) AS i", Later())),
            (Rows{{"i"}, {{"1"}, {"2"}, {"3"}}, true}));
  EXPECT_EQ(Must(session.RunSql("SELECT repeat('x', 10000000) AS x", Later())),
            (Rows{{"x"}, {}, true}));
  EXPECT_LE(ErrorOf(session.RunSql("SELECT repeat('x', 100000)::int", Later())).message.size(),
            500);

  // This outlasts the server's own timeout, as a stalled server would.
  server_.Sql(R"(CREATE FUNCTION stall() RETURNS int LANGUAGE plpgsql AS $$ BEGIN
    PERFORM pg_sleep(600);
    EXCEPTION WHEN query_canceled THEN PERFORM pg_sleep(600); END $$)");
  EXPECT_EQ(ErrorOf(session.RunSql("SELECT set_config('statement_timeout', '0', false), stall()",
                                   DeadlineAfter(std::chrono::seconds(1))))
                .code,
            Code::kTimeout);
  EXPECT_EQ(server_.Sql(kRoles), "0");
  WaitUntil(kSleepers, "0");
  EXPECT_EQ(Must(session.RunSql("SELECT id FROM orders", Later())).values, Cells{{"48221"}});
}

TEST_F(OnPostgres, ARoleGoesWithItsMessageAndAfterACrashButNotWhileInUse) {
  const LookupSettings settings = ModelSqlWith();
  const auto crash = [&] {
    const Process worker =
        Must(Process::Start({.argv = {kMailcell, "lookup", "test", kBuyer, "--sql",
                                      "SELECT pg_sleep(600)", "--config", Path("mailcell.toml")}}));
    WaitUntil(kSleepers, "1");
    Must(SweepRoles(settings));
    EXPECT_EQ(server_.Sql(kRoles), "1");
    worker.Signal(SIGKILL);
    WaitUntil("SELECT count(*) FROM pg_stat_activity WHERE usename = 'service'", "0");
    EXPECT_EQ(server_.Sql(kRoles), "1");
  };
  crash();
  Must(SweepRoles(settings));
  EXPECT_EQ(server_.Sql(kRoles), "0");
  WaitUntil(kSleepers, "0");

  crash();
  {
    LookupSession next(settings, kBuyer);
    Must(next.RunSql("SELECT 1", Later()));
    Must(next.RunSql("SELECT 2", Later()));
    EXPECT_EQ(ErrorOf(next.RunSql("SELECT 3", Deadline())).code, Code::kTimeout);
    EXPECT_EQ(server_.Sql(kRoles), "1");
  }
  EXPECT_EQ(server_.Sql(kRoles), "0");
  EXPECT_EQ(server_.Sql("SELECT count(*) FROM mailcell.minted"), "0");
}

// With no mailcell between the role and the server.
TEST_F(OnPostgres, G6_TheSetUpAloneHoldsARoleWhoseLoginIsKnown) {
  const LookupSettings settings = ModelSqlWith();
  Postgres service = Must(Postgres::Connect(settings.model_sql->login, Later()));
  EXPECT_FALSE(service.Execute("CREATE ROLE other", {}, Later()).ok());
  const std::string name =
      Must(service.Execute("SELECT mailcell.mint($1, 'known', 600)", {kBuyer}, Later()))[0][0];
  Postgres role = Must(Postgres::ConnectAs(server_.Url(), {name, "known"}, Later()));
  const auto run = [&](const char* sql) { return role.Execute(sql, {}, Later()); };
  Must(run("SET ROLE mailcell_reader"));
  EXPECT_EQ(Must(run("SELECT id FROM orders")), Cells{{"48221"}});
  Must(run("RESET ROLE"));
  for (const char* sql :
       {"DELETE FROM orders", "CREATE TEMP TABLE t (a int)", "SELECT lo_creat(-1)",
        "CREATE TABLE t (a int)", "ALTER ROLE SESSION_USER VALID UNTIL 'infinity'"}) {
    EXPECT_THAT(ErrorOf(run(sql)).message, HasSubstr("permission denied")) << sql;
  }

  server_.Sql(
      fmt::format("SELECT lo_create(7777); ALTER LARGE OBJECT 7777 OWNER TO {};"
                  "UPDATE mailcell.minted SET expires = now()",
                  name));
  EXPECT_THAT(Must(run("SELECT id FROM orders")), IsEmpty());
  Must(SweepRoles(settings));
  EXPECT_EQ(server_.Sql(kRoles), "0");
  WaitUntil(
      "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'mailcell' AND "
      "usename IS DISTINCT FROM 'service'",
      "0");
  EXPECT_FALSE(run("SELECT 1").ok());
}

TEST_F(OnPostgres, G6_DoctorAndTheSessionRefuseEachHazard) {
  struct Hazard {
    std::string make;
    std::string undo;
    std::string fault;
  };
  const std::string ungrant = "REVOKE ALL ON staff FROM PUBLIC, mailcell_reader";
  const std::string policy = "CREATE POLICY p ON orders USING ";
  const std::string drop_policy = "DROP POLICY p ON orders";
  const std::vector<Hazard> hazards{
      {"GRANT SELECT ON staff TO mailcell_reader", ungrant,
       "staff is granted, and has no row-level"},
      {"GRANT SELECT (password) ON staff TO PUBLIC", ungrant, "staff is granted"},
      {"ALTER TABLE staff ENABLE ROW LEVEL SECURITY; GRANT SELECT ON staff TO PUBLIC", ungrant,
       "has no policy"},
      {"GRANT INSERT ON staff TO PUBLIC", ungrant, "more than reading"},
      {"ALTER VIEW paid SET (security_invoker = off)", "ALTER VIEW paid SET (security_invoker)",
       "paid is a view that reads as its owner"},
      {"CREATE MATERIALIZED VIEW m AS TABLE orders; GRANT SELECT ON m TO PUBLIC",
       "DROP MATERIALIZED VIEW m", "m is a materialized view"},
      {"CREATE FOREIGN DATA WRAPPER w; CREATE SERVER s FOREIGN DATA WRAPPER w;"
       "CREATE FOREIGN TABLE f (a int) SERVER s; GRANT SELECT ON f TO PUBLIC",
       "DROP FOREIGN TABLE f", "f is a foreign table"},
      {policy + "(true)", drop_policy, "has the policy p"},
      {policy + "(email = current_setting('app.tenant_id'))", drop_policy, "has the policy p"},
      {policy + "(email IN (mailcell.requester(), current_user))", drop_policy, "has the policy p"},
      {"CREATE TABLE o (); ALTER TABLE o ENABLE ROW LEVEL SECURITY, OWNER TO mailcell_reader",
       "DROP TABLE o", "o belongs to mailcell_reader"},
      {"CREATE FUNCTION f() RETURNS SETOF orders SECURITY DEFINER LANGUAGE sql AS 'TABLE orders'",
       "DROP FUNCTION f", "f() runs as its owner"},
      {"CREATE EXTENSION dblink", "DROP EXTENSION dblink", "dblink_connect(text) reaches past"},
      {"GRANT EXECUTE ON FUNCTION lo_creat TO PUBLIC",
       "REVOKE EXECUTE ON FUNCTION lo_creat FROM PUBLIC", "lo_creat"},
      {"GRANT SELECT ON pg_statistic TO PUBLIC", "REVOKE ALL ON pg_statistic FROM PUBLIC",
       "pg_statistic is granted"},
      {"GRANT pg_monitor TO mailcell_reader", "REVOKE pg_monitor FROM mailcell_reader",
       "member of pg_monitor"},
      {"ALTER ROLE mailcell_reader BYPASSRLS", "ALTER ROLE mailcell_reader NOBYPASSRLS",
       "must be NOSUPERUSER"},
      {"GRANT CREATE ON SCHEMA public TO PUBLIC", "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
       "schema public"},
      {"GRANT TEMP ON DATABASE postgres TO PUBLIC", Shipped("model_sql.sql"), "TEMPORARY"},
  };
  const LookupSettings settings = ModelSqlWith();
  LookupSession session(settings, kBuyer);
  Must(session.RunSql("SELECT 1", Later()));
  for (const Hazard& hazard : hazards) {
    SCOPED_TRACE(hazard.make);
    server_.Sql(hazard.make);
    EXPECT_THAT(DoctorsFaults(), HasSubstr(hazard.fault));
    const Error refusal = ErrorOf(session.RunSql("SELECT 1", Later()));
    EXPECT_EQ(refusal.code, Code::kFailed);
    EXPECT_THAT(refusal.message, HasSubstr("SQL is refused"));
    server_.Sql(hazard.undo);
  }
  EXPECT_EQ(DoctorsFaults(), "");

  server_.Sql(policy + "(email = mailcell.requester() OR paid_cents > 0)");
  EXPECT_THAT(DoctorsFaults(), HasSubstr("orders shows rows to an address that has none"));
  server_.Sql(
      "ALTER POLICY p ON orders USING (true);"
      "CREATE POLICY r ON orders AS RESTRICTIVE TO mailcell_reader"
      "  USING (lower(email) = mailcell.requester())");
  EXPECT_EQ(DoctorsFaults(), "");

  server_.Sql("DROP SCHEMA mailcell CASCADE");
  EXPECT_EQ(ErrorOf(session.DescribeSql(Later())).code, Code::kFailed);
  Must(
      Configure("state_dir = 'state'\n[sandbox]\nimage_dir = 'none'\n[reply]\nsendmail = 'none'\n" +
                Must(ReadFile(Path("mailcell.toml")))));
  EXPECT_THAT(Mailcell({"doctor"}).out,
              testing::ContainsRegex("fail  lookup     sql: [a-z]+ \"mailcell[^ ]* does"));
}

}  // namespace
}  // namespace mailcell::storage::lookup
