// Forks of a real cell whose guest reports what it finds.

#include <unistd.h>

#include <set>

#include "app/config/config.h"
#include "base/text.h"
#include "sandbox/cell_factory.h"
#include "tests/support/site.h"
#include "triage/broker.h"
#include "triage/detonation.h"

namespace mailcell::sandbox {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

class Forks : public testing::Test {
 protected:
  SealedCell Detonated(const std::string& mailbox_keys = "alternatives = 2") {
    site.mailbox_keys = mailbox_keys;
    site.WriteConfig();
    const SandboxSettings sandbox = Must(app::LoadConfig(site.Path("mailcell.toml"))).sandbox;
    return Must(triage::Detonate(Must(Must(CellFactory::Open(sandbox))->MakeCell()), sandbox, {},
                                 MailAbout("be forked", "", "from before the fork")))
        .cell;
  }

  static Result<TriageResult> Ask(SealedCell& cell, const TriageContext& context = {}) {
    triage::RequestBudget budget{cell.deadline()};
    triage::HostBroker grants_nothing({}, budget);
    return cell.Triage(context, grants_nothing);
  }

  Site site{Site::Guest::kProbe};
};

TEST_F(Forks, G3_G5_ShareThePastAndNothingElseAndAreSealed) {
  SealedCell original = Detonated();
  const SavedCell saved = Must(original.Save());
  // One is made before the others write, and one after.
  SealedCell early = Must(saved.Fork());
  std::vector<std::string> drafts{Must(Ask(original)).draft, Must(Ask(early)).draft};
  SealedCell late = Must(saved.Fork());
  drafts.push_back(Must(Ask(late)).draft);

  for (const std::string& draft : drafts) {
    EXPECT_THAT(Split(draft, '\n'), ElementsAre("from before the fork", "absent, then written",
                                                "closed", "cannot connect: Connection refused", _));
  }
  EXPECT_THAT(std::set(drafts.begin(), drafts.end()), SizeIs(3)) << "the same random bytes";
  EXPECT_THAT(Split(Must(Ask(early)).draft, '\n').at(1), StartsWith("present"));
  EXPECT_THAT(Descendants(getpid(), VmmName()), SizeIs(3));
  EXPECT_THAT((std::set{original.info().id, early.info().id, late.info().id}), SizeIs(3));
  EXPECT_EQ(late.deadline(), original.deadline());
  EXPECT_FALSE(early.Save().ok());
}

TEST_F(Forks, G3_EndAtTheMessagesDeadline) {
  site.sandbox_keys += ChosenSandboxKeys().empty() ? "deadline = '6s'" : "deadline = '40s'";
  SealedCell original = Detonated();
  const SavedCell saved = Must(original.Save());
  SealedCell copy = Must(saved.Fork());
  EXPECT_THAT(ErrorOf(Ask(copy, {.signature = "hang"})).message, HasSubstr("within its deadline"));
  EXPECT_GE(DeadlineAfter({}), original.deadline());
  EXPECT_EQ(ErrorOf(saved.Fork()).code, Code::kTimeout);
}

TEST_F(Forks, ACellThatWasNotMadeForItRefusesAndGoesOn) {
  SealedCell original = Detonated("");
  EXPECT_THAT(ErrorOf(original.Save()).message, HasSubstr("cannot be saved"));
  EXPECT_THAT(Must(Ask(original)).draft, StartsWith("from before the fork"));
}

}  // namespace
}  // namespace mailcell::sandbox
