// What `import` takes from the folders that mail programs keep.

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Importing : public testing::Test {
 protected:
  static std::string Received(std::string_view subject, const std::string& fields = "") {
    return MailAbout(subject, fields + "Received: by mx; Mon, 2 Mar 2026 09:00:00 +0000\r\n");
  }

  static std::string Written(std::string_view subject, const std::string& fields = "") {
    return ReplaceAll(MailAbout(subject, fields + "From: support@shop.test\r\n"),
                      "To: support@shop.test", "To: buyer@example.org");
  }

  std::string Mbox(std::string_view name, const std::vector<std::string>& mails) const {
    std::string file;
    for (const std::string& mail : mails) file += "From - Mon Mar  2 09:00:00 2026\n" + mail + '\n';
    return site.WriteFile(name, file);
  }

  std::string Import(std::string_view name, std::vector<std::string> flags = {"--history"}) {
    flags.insert(flags.begin(), {"import", "--spool-only", site.Path(name)});
    return site.Do(flags);
  }

  std::vector<std::string> Subjects() {
    std::vector<std::string> subjects;
    std::ranges::transform(site.Messages(), std::back_inserter(subjects),
                           [](const QueueRow& message) { return message.headers.subject; });
    return subjects;
  }

  Site site;
};

TEST_F(Importing, LeavesOutWhatAMaildirFlagsAsDraftOrTrashed) {
  site.WriteFile("mail/cur/1.DT.host:2,RSdt", Received("kept"));
  site.WriteFile("mail/new/2.host", Received("a sender's words", "X-Status: D\r\nX-Unsent: 1\r\n"));
  site.WriteFile("mail/cur/3.host:2,ST", Received("trashed"));
  site.WriteFile("mail/.Sent/cur/4.host,S=9:2,DS", Written("draft"));
  site.WriteFile("mail/.Sent/cur/5.host;2,D", Written("draft"));
  site.WriteFile("mail/.Sent/cur/6.host:2,S", Written("sent"));
  EXPECT_EQ(Import("mail"),
            "3 imported, 0 already there, 0 refused; left out: 2 unsent, 1 deleted\n");
  EXPECT_THAT(Subjects(), UnorderedElementsAre("kept", "a sender's words", "sent"));
}

TEST_F(Importing, KnowsTheFoldersInEachLayoutAndLanguage) {
  for (const char* folder :
       {".Drafts", ".INBOX.Drafts", "Drafts", ".[Gmail].Drafts", ".Sent.Drafts", ".Entw&APw-rfe",
        ".Entwürfe", ".Entwu\u0308rfe", ".Entw\xFCrfe", ".Brouillons", ".Borradores", ".Bozze",
        ".Concepten", ".Outbox"}) {
    site.WriteFile(fmt::format("mail/{}/cur/1:2,S", folder), Written(folder));
  }
  for (const char* folder :
       {".Trash", ".Trash.Sent", "Deleted Items/Old", ".Gel&APY-schte Elemente",
        ".&AMk-l&AOk-ments supprim&AOk-s", ".Papelera", ".Cestino", ".Prullenbak"}) {
    site.WriteFile(fmt::format("mail/{}/cur/1:2,S", folder), Received("deleted"));
  }
  for (const char* folder : {".Junk", ".INBOX.spam", ".Junk-E-Mail", ".Courrier ind&AOk-sirable",
                             ".Correo no deseado", ".Posta indesiderata", ".Ongewenste e-mail"}) {
    site.WriteFile(fmt::format("mail/{}/new/1", folder), Received("junk"));
  }
  site.WriteFile("mail/cur/1.spam.host:2,", Received("inbox"));
  site.WriteFile("mail/.Draft beer/cur/1:2,", Received("beer"));
  EXPECT_THAT(Import("mail", {}), HasSubstr("left out: 14 unsent, 8 deleted, 7 junk\n"));
  EXPECT_THAT(Subjects(), UnorderedElementsAre("inbox", "beer"));
}

TEST_F(Importing, ReadsTheFlagsAndNamesOfMboxes) {
  Mbox("mail/Inbox",
       {Received("kept", "X-Status: AF\r\nX-Mozilla-Status: 0003\r\n"),
        Received("deleted", "X-Status: AD\r\n"), Received("expunged", "X-Mozilla-Status: 0009\r\n"),
        Received("on the server", "X-Mozilla-Status2: 00200000\r\n"),
        Received("labelled", "X-Gmail-Labels: Spam,Unread\r\n")});
  Mbox("mail/Sent", {Written("sent"), Written("flagged", "X-Status: T\r\n"),
                     Written("marked", "X-Mozilla-Draft-Info: internal/draft\r\n")});
  Mbox("mail/Drafts", {Written("in a file")});
  Mbox("mail/Brouillons.mbox/mbox", {Written("exported")});
  Mbox("mail/Trash.sbd/Old", {Received("below")});
  site.WriteFile("mail/spam.eml", Received("no folder"));
  EXPECT_THAT(Import("mail"), HasSubstr("left out: 4 unsent, 4 deleted, 1 junk\n"));
  EXPECT_THAT(Subjects(), UnorderedElementsAre("kept", "sent", "no folder"));
}

TEST_F(Importing, TakesTrashAndJunkThatAreNamedButNeverADraft) {
  site.WriteFile("mail/.Drafts/cur/1:2,S", Written("draft"));
  site.WriteFile("Drafts/1.eml", Written("saved"));
  Mbox("Entwürfe.mbox", {Written("draft")});
  for (const char* name : {"mail/.Drafts", "mail/.Drafts/cur/", "mail/.Drafts/cur/1:2,S",
                           "Drafts/1.eml", "Entwürfe.mbox"}) {
    EXPECT_EQ(Import(name, {"--history", "--sent"}),
              "0 imported, 0 already there, 0 refused; left out: 1 unsent\n");
  }
  EXPECT_THAT(Subjects(), IsEmpty());

  site.WriteFile("mail/.Trash/cur/1:2,ST", Received("deleted"));
  site.WriteFile("mail/.Trash/cur/2:2,S", Written("discarded draft"));
  site.WriteFile("mail/.Junk/new/1", Received("junk"));
  site.WriteFile("mail/cur/1:2,T", Received("trashed"));
  for (const char* name : {"mail/.Trash", "mail/.Junk", "mail/cur/1:2,T"}) Import(name);
  EXPECT_THAT(Subjects(), UnorderedElementsAre("deleted", "junk", "trashed"));
}

}  // namespace
}  // namespace mailcell::storage
