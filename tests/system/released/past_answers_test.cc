// Release 0.1.0 put sentences of replies to one customer into drafts for others.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "tests/system/released/released_host.h"

namespace mailcell::released {
namespace {

class QuotingQueue : public testing::TestWithParam<std::string> {
 protected:
  static constexpr const char* kPrivate = "unlocked garage behind the bakery";

  QuotingQueue() {
    if (GetParam() == "Postgres") {
      host.LoadPostgres("past_answers/postgresql.sql.gz");
    } else {
      host.LoadSqlite("past_answers/sqlite.sql.gz");
    }
    before = host.Rows();
    for (const Record& row : before.at("messages")) ids_[row.at("subject")] = row.at("id");
    Upgrade();
  }

  void Upgrade() const {
    if (GetParam() == "Postgres") host.Run({"storage", "init", "--user", "mailcell_owner"});
    host.Run({"queue"});
  }
  std::string Id(const std::string& subject) const { return ids_.at(subject); }
  Record Shown(const std::string& subject) const {
    return Record::parse(host.Run({"show", Id(subject), "--json"}));
  }
  // The table, subject and revision of each row that has the sentence.
  std::set<std::string> Holders(const Records& tables) const {
    std::set<std::string> holders;
    for (const auto& [table, rows] : tables) {
      for (const Record& row : rows) {
        if (!Contains(row.dump(), kPrivate)) continue;
        const auto message = std::ranges::find(ids_, row.value("message_id", ""),
                                               [](const auto& one) { return one.second; });
        holders.insert(fmt::format("{} {} {}", table, message == ids_.end() ? "?" : message->first,
                                   row.value("revision", 0)));
      }
    }
    return holders;
  }

  ReleasedHost host;
  Records before;

 private:
  std::map<std::string, std::string> ids_;
};

TEST_P(QuotingQueue, G9_TheUpgradeRedraftsOrMarksAndSendsNothing) {
  for (const char* subject : {"pending", "redrafted", "approved"}) {
    const Record message = Shown(subject);
    EXPECT_EQ(message.at("state"), "spooled") << subject;
    EXPECT_THAT(message.at("proposals"), testing::IsEmpty()) << subject;
    EXPECT_THAT(message.at("notice").dump(), testing::HasSubstr("a reply to another customer"));
  }
  EXPECT_THAT(Shown("approved").at("notice").dump(), testing::HasSubstr("by root was voided"));
  for (const std::string subject : {"edited", "reworded", "edited and approved"}) {
    const Record message = Shown(subject);
    EXPECT_EQ(message.at("state"), "pending") << subject;
    EXPECT_EQ(message.at("revision"), 2) << subject;
    EXPECT_THAT(message.at("proposals").at(0).at("approvers"), testing::IsEmpty());
    const Record& warning = message.at("warnings").at(0);
    EXPECT_EQ(warning.at("code"), "withdrawn_quote");
    EXPECT_EQ(Contains(warning.dump(), kPrivate), subject != "reworded") << subject;
  }
  EXPECT_EQ(Shown("unrelated").at("revision"), 1);
  EXPECT_EQ(Shown("unrelated").at("state"), "pending");

  const Records after = host.Rows();
  EXPECT_THAT(after.at("jobs"), testing::SizeIs(3));
  for (const Record& row : after.at("outbox")) EXPECT_EQ(row.at("due_at"), nullptr);
  host.Run({"audit", "--verify"});

  // The sentence stays only in what was sent, and in what a person is told to take it out of.
  EXPECT_THAT(Holders(before),
              testing::IsSupersetOf({"triages sent 0", "triages edited 0", "proposals closed 1",
                                     "proposals redrafted 1", "proposals reworded 1"}));
  EXPECT_THAT(Holders(after),
              testing::ElementsAre("proposals edited 2", "proposals edited and approved 2",
                                   "proposals sent 1"));
  EXPECT_THAT(host.Run({"audit", Id("sent")}), testing::HasSubstr("quote_sent"));
  Upgrade();
  EXPECT_EQ(host.Rows().at("audit").size(), after.at("audit").size());

  host.Run({"reopen", Id("closed")});
  EXPECT_THAT(Shown("closed").at("proposals"), testing::IsEmpty());
  const std::string id = Id("edited and approved");
  EXPECT_THAT(host.Try({"approve", id, "--revision", "2"}).err, testing::HasSubstr("a warning"));
  host.Run(
      {"approve", id, "--revision", "2", "--seen", Shown("edited and approved").at("seen").dump()});
  EXPECT_EQ(Shown("edited and approved").at("state"), "approved");
}

INSTANTIATE_TEST_SUITE_P(, QuotingQueue, testing::Values("Sqlite", "Postgres"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace mailcell::released
