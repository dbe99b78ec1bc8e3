#include <bit>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/unit/ingest/ole_fixtures.h"
#include "tests/unit/ingest/reading.h"

namespace mailcell::ingest::extract::ole {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string MakeDoc(const std::string& text) { return WriteCompound(WordStorage({{text}})); }

std::string DocWithObject(Storage object) {
  Storage doc = WordStorage({{"See the file.\r"}});
  doc.storages.push_back({.name = "ObjectPool", .storages = {std::move(object)}});
  return WriteCompound(doc);
}

std::vector<std::string> AlarmsOn(std::string_view bytes) { return Alarms(ReportOn(bytes)); }

TEST(OleWord, JoinsPiecesAndLaysOutTables) {
  const Attachment doc =
      Read(WriteCompound(WordStorage({{"Order "}, {"№ 7\r"}, {"Lamp\a12\a\aDesk\a3\a\a"}})));
  EXPECT_EQ(doc.type, "application/msword");
  EXPECT_EQ(StatusOf(doc), "read");
  EXPECT_EQ(doc.text, "Order № 7\nLamp\t12\nDesk\t3");
}

TEST(OleWord, KeepsHiddenTextAndCommentsApart) {
  const std::string white = Le(0x2A42, 2) + Le(8, 1);
  const Attachment doc = Read(WriteCompound(WordStorage({{"Shown "},
                                                         {"vanished ", Le(0x083C, 2) + Le(1, 1)},
                                                         {"white\r", white},
                                                         {"Heading\a\a", white},
                                                         {"remark\r"}},
                                                        7)));
  EXPECT_EQ(doc.text, "Shown\nHeading");
  EXPECT_EQ(doc.hidden_text, "vanished white\n\nremark");
}

TEST(OleWord, ReadsWord6InTheCodePageOfItsLanguage) {
  std::string main(0x300, '\0');
  Put(main, 0, Le(0xA5DC, 2) + Le(101, 4) + Le(0x419, 2));
  Put(main, 0x18, Le(0x300, 4) + Le(0x304, 4));
  Put(main, 0x34, Le(4, 4));
  EXPECT_EQ(Read(WriteCompound({.streams = {{"WordDocument", main + "\xD1\xF7\xE5\xF2"}}})).text,
            "Счет");
}

TEST(OleWord, InspectsFieldsAndShowsTheirResults) {
  EXPECT_THAT(AlarmsOn(MakeDoc("\023 DDEAUTO viewer topic \024x\025\r")), ElementsAre("dde"));
  EXPECT_THAT(AlarmsOn(MakeDoc("\023 \023 REF a \024DDE\025 viewer topic \025\r")),
              ElementsAre("dde"));
  EXPECT_THAT(AlarmsOn(MakeDoc("\023INCLUDETEXT \"https://example.org/a\"\025\r")),
              ElementsAre("external_reference"));
  const Report plain =
      ReportOn(MakeDoc("DDEAUTO \023 HYPERLINK \"https://example.org/\" \024shop\025\r"));
  EXPECT_THAT(Alarms(plain), IsEmpty());
  EXPECT_EQ(plain.attachments.at(0).text, "DDEAUTO shop");
  EXPECT_THAT(plain.links, ElementsAre(Link{"https://example.org/"}));
}

TEST(OleWord, ReportsOnlyARemoteTemplate) {
  const auto with = [](const char* path) { return WriteCompound(WordStorage({{"a"}}, 0, path)); };
  EXPECT_THAT(AlarmsOn(with("https://example.org/a.dot")), ElementsAre("external_reference"));
  EXPECT_THAT(AlarmsOn(with("C:\\Templates\\Letter.dot")), IsEmpty());
}

TEST(OleWord, StopsAtTheTextLimit) {
  const Attachment doc = Read(MakeDoc(std::string(5000, 'a')), {.text_bytes = 100});
  EXPECT_EQ(StatusOf(doc), "limit");
  EXPECT_EQ(doc.text, std::string(88, 'a'));  // Its share of the limit.
}

TEST(OleExcel, ReadsEveryKindOfCell) {
  // The second string turns wide where it is continued.
  const std::string strings =
      Biff(0xFC, Le(0, 8) + BiffText("Item") + Le(6, 3) + "Lamp") + Biff(0x3C, "\1" + Wide(" €"));
  const std::string styles = Biff(0xE0, Le(0, 4)) + Biff(0xE0, Le(14 << 16, 4));
  const std::string cells =
      Biff(0x14, BiffText("&L&\"Arial\"&12Smith && Co")) + Cell(0xFD, 0, 0, Le(0, 4)) +
      Cell(0xFD, 1, 0, Le(1, 4)) + Cell(0x203, 1, 1, Le(std::bit_cast<std::uint64_t>(19.9), 8)) +
      Cell(0x27E, 1, 2, Le(1250 << 2 | 3, 4)) + Cell(0x27E, 1, 3, Le(45000 << 2 | 2, 4), 1) +
      Cell(0x06, 2, 0, Le(0, 6) + Le(0xFFFF, 2)) + Biff(0x207, BiffText("paid")) +
      Cell(0x06, 2, 1, Le(std::bit_cast<std::uint64_t>(32.4), 8)) + Cell(0x205, 2, 2, Le(1, 2));
  const Attachment xls = Read(MakeXls(styles + strings, {{"Orders", cells}}));
  EXPECT_EQ(xls.type, "application/vnd.ms-excel");
  EXPECT_EQ(StatusOf(xls), "read");
  EXPECT_EQ(xls.text, "Orders\nSmith & Co\nItem\nLamp €\t19.9\t12.5\t2023-03-15\npaid\t32.4\tTRUE");
}

TEST(OleExcel, ReadsBiff5InItsCodePage) {
  const std::string cell = Cell(0x204, 0, 0, Le(4, 2) + "\xD1\xF7\xE5\xF2");
  EXPECT_EQ(Read(MakeXls(Biff(0x42, Le(1251, 2)), {{"A", cell}}, true)).text, "A\nСчет");
}

TEST(OleExcel, KeepsHiddenSheetsAndRowsApart) {
  const std::string cells = Biff(0x208, Le(1, 12) + Le(0x20, 4)) +
                            Cell(0x204, 0, 0, BiffText("shown")) +
                            Cell(0x204, 1, 0, BiffText("row"));
  const Attachment xls =
      Read(MakeXls({}, {{"A", cells}, {"B", Cell(0x204, 0, 0, BiffText("sheet")), 2}}));
  EXPECT_EQ(xls.text, "A\nshown");
  EXPECT_EQ(xls.hidden_text, "A\nrow\n\nB\nsheet");
}

TEST(OleExcel, ReportsMacroSheets) {
  EXPECT_THAT(AlarmsOn(MakeXls({}, {{.name = "A", .kind = 1}})), ElementsAre("macro"));
  EXPECT_THAT(AlarmsOn(MakeXls({}, {{.name = "Macro1"}})), IsEmpty());
}

TEST(OleExcel, TellsDdeAndRemoteBooksFromLocalOnes) {
  const auto linked = [](std::size_t sheets, const std::string& path) {
    return MakeXls(Biff(0x1AE, Le(sheets, 2) + BiffText(path)) + Biff(0x23, Le(2, 8)), {});
  };
  EXPECT_THAT(AlarmsOn(linked(0, "viewer\3topic")), ElementsAre("dde"));
  EXPECT_THAT(AlarmsOn(linked(1, "\1\5\31https://example.org/a.xls")),
              ElementsAre("external_reference"));
  EXPECT_THAT(AlarmsOn(linked(1, "\1\1Cbooks\3a.xls")), IsEmpty());
}

TEST(OlePowerPoint, ReadsSlidesInOrderAndNotesApart) {
  const std::string outline =
      Container(0xFF0, Atom(0x3F3, Le(3, 20)) + SlideText("First", 0) + Atom(0x3F3, Le(2, 20)));
  const Attachment ppt =
      Read(MakePpt({Container(0x3EE, SlideText("Second")), Container(0x3EE, SlideText("Box")),
                    Container(0x3F8, SlideText("Click to edit", 0) + SlideText("Footer")),
                    Container(0x3F0, SlideText("Note", 2)),
                    Container(0x3EE, SlideText("Skipped") + Atom(0x3F9, Le(0, 10) + Le(4, 6)))},
                   outline));
  EXPECT_EQ(ppt.type, "application/vnd.ms-powerpoint");
  EXPECT_EQ(StatusOf(ppt), "read");
  EXPECT_EQ(ppt.text, "First\nBox\n\nSecond\n\nFooter");
  EXPECT_EQ(ppt.hidden_text, "Note\n\nSkipped");
}

TEST(OlePowerPoint, ReportsMacrosButNotAnEmptyProjectOrALink) {
  const auto project = [](bool with_module) {
    return MakePpt({CompressedStorage({.storages = {VbaStorage(with_module)}})});
  };
  const auto action = [](std::size_t kind) {
    return MakePpt({Container(0x3EE, Atom(0xFF3, Le(0, 8) + Le(kind, 8)))});
  };
  EXPECT_THAT(AlarmsOn(project(true)), ElementsAre("macro"));
  EXPECT_THAT(AlarmsOn(project(false)), IsEmpty());
  EXPECT_THAT(AlarmsOn(action(2)), ElementsAre("macro"));
  EXPECT_THAT(AlarmsOn(action(4)), IsEmpty());
}

TEST(OlePowerPoint, ObeysLimitsAndReadsTheRest) {
  const Attachment bomb = Read(
      MakePpt({Atom(0x1011, Le(0xFFFFFFFF, 8), 1), CompressedStorage(WordStorage({{"Inner\r"}}))}));
  EXPECT_EQ(StatusOf(bomb), "limit");
  EXPECT_EQ(bomb.children.at(0).text, "Inner");

  const std::string slide = Container(0x3EE, SlideText("a"));
  const Attachment many = Read(MakePpt({slide, slide}), {.pages = 1});
  EXPECT_EQ(StatusOf(many), "limit");
  EXPECT_EQ(many.text, "a");

  std::string nest;
  for (int i = 0; i < 200; ++i) nest = Container(0x3EE, nest);
  EXPECT_EQ(StatusOf(Read(MakePpt({nest}))), "failed");
}

TEST(OleCompound, ReportsVba) {
  Storage doc = WordStorage({{"Sub AutoOpen\r"}});
  EXPECT_THAT(AlarmsOn(WriteCompound(doc)), IsEmpty());
  doc.storages.push_back({.name = "Macros", .storages = {VbaStorage(true)}});
  EXPECT_THAT(AlarmsOn(WriteCompound(doc)), ElementsAre("macro"));
}

TEST(OleCompound, KnowsProtectedDocuments) {
  Storage doc = WordStorage({{"a"}});
  Put(doc.streams["WordDocument"], 0x0A, Le(0x100, 2));
  for (const std::string& bytes :
       {WriteCompound(doc), MakeXls(Biff(0x2F, Le(0, 6)), {}), MakePpt({}, {}, 0xF3D1C4DF),
        WriteCompound({.streams = {{"EncryptedPackage", "-"}}})}) {
    EXPECT_EQ(StatusOf(Read(bytes)), "encrypted");
  }
  EXPECT_EQ(StatusOf(Read(MakeDoc("№ EncryptedPackage"))), "read");
}

TEST(OleCompound, PutsTheSummaryInHiddenText) {
  Storage doc = WordStorage({{"a"}});
  doc.streams["\5SummaryInformation"] = Le(0, 44) + Le(48, 4) + Le(0, 4) + Le(1, 4) + Le(2, 4) +
                                        Le(16, 4) + Le(30, 4) + Counted("Offer");
  EXPECT_EQ(Read(WriteCompound(doc)).hidden_text, "Title: Offer");
}

TEST(OleCompound, UnwrapsAPackageUnderTheNameThatWouldBeOpened) {
  const Storage package = PackagedFile("notes.csv", "a,b");
  for (const std::string& bytes : {DocWithObject(package), WriteCompound(package)}) {
    const Attachment outer = Read(bytes);
    EXPECT_EQ(StatusOf(outer), "read");
    EXPECT_EQ(outer.children.at(0).filename, "notes.csv");
    EXPECT_EQ(outer.children.at(0).text, "a,b");
  }
}

TEST(OleCompound, ReportsALinkedObjectButNotAnEmbeddedOne) {
  Storage object = WordStorage({{"Inner\r"}});
  object.name = "_1";
  object.streams["\1Ole"] = Le(0x02000001, 20);
  EXPECT_THAT(AlarmsOn(DocWithObject(object)), IsEmpty());
  EXPECT_EQ(Read(DocWithObject(object)).children.at(0).text, "Inner");
  const Storage link{.name = "_1", .streams = {{"\1Ole", Le(0x02000001, 4) + Le(1, 16)}}};
  EXPECT_THAT(AlarmsOn(DocWithObject(link)), ElementsAre("external_reference"));
}

TEST(OleCompound, TakesPicturesOnlyWhereThereIsLittleText) {
  const std::string picture = Atom(0xF01E, Le(0, 17) + "\x89PNG", 0x6E0);
  const auto pictures = [&](const std::string& text) {
    Storage doc = WordStorage({{text}});
    doc.streams["Data"] = picture;
    return Read(WriteCompound(doc)).children.size();
  };
  EXPECT_EQ(pictures("Screenshot:"), 1);
  EXPECT_EQ(pictures(std::string(1000, 'a')), 0);
  const std::string drawings = Biff(0xEB, picture.substr(0, 9)) + Biff(0x3C, picture.substr(9));
  EXPECT_EQ(Read(MakeXls(drawings, {})).children.size(), 1);
}

TEST(OleCompound, NamesInstallersAndLeavesOtherFilesUnread) {
  Storage root{.streams = {{"Table", "-"}}};
  EXPECT_EQ(StatusOf(Read(WriteCompound(root))), "unsupported");
  root.class_id = Le(0x000C1084, 8) + Le(0x46000000000000C0, 8);
  EXPECT_EQ(Read(WriteCompound(root)).type, "application/x-msi");
}

TEST(OleCompound, NeverCallsADamagedFileRead) {
  const std::string doc = MakeDoc("Order 7");
  EXPECT_EQ(StatusOf(Read(doc.substr(0, doc.size() / 2))), "failed");
  for (const char* name : {"WordDocument", "Workbook", "PowerPoint Document"}) {
    const Report report = ReportOn(WriteCompound({.streams = {{name, std::string(900, '\xFE')}}}));
    EXPECT_EQ(StatusOf(report.attachments.at(0)), "failed") << name;
    EXPECT_THAT(Alarms(report), IsEmpty()) << name;
  }
}

TEST(OleOutlook, IsTheMessageWhenItIsTheWholeInput) {
  Storage msg = MsgStorage("Bestellung 7", "Grüße\r\nZoë");
  Attach(msg, "a.txt", "content");
  const std::string bytes = WriteCompound(msg);
  for (const Report& report : {mime::DetonateMessage(bytes, {}), ReportOn(bytes)}) {
    EXPECT_EQ(report.subject, "Bestellung 7");
    EXPECT_EQ(report.from_name, "Zoë Weiß");
    EXPECT_EQ(report.from_address, "zoe@example.org");
    EXPECT_EQ(report.text, "Grüße\nZoë");
    EXPECT_EQ(report.attachments.at(0).filename, "a.txt");
    EXPECT_EQ(report.attachments.at(0).text, "content");
    EXPECT_EQ(VerdictOf(report), Verdict::kClean);
  }
}

TEST(OleOutlook, ReadsAttachedAndEmbeddedMessagesWithTheirHeadings) {
  Storage inner = MsgStorage("Inner", "Deep");
  inner.name = MsgStream(0x3701000D);
  Storage msg = MsgStorage("Outer", "Hello");
  Attach(msg, "Inner").storages.push_back(inner);
  const Attachment entry =
      mime::DetonateMessage(MakeMailWithAttachments({{"a.msg", WriteCompound(msg)}}), {})
          .attachments.at(0);
  EXPECT_EQ(entry.type, "application/vnd.ms-outlook");
  EXPECT_EQ(entry.text, "From: Zoë Weiß <zoe@example.org>\nSubject: Outer\n\nHello");
  EXPECT_THAT(entry.children.at(0).text, HasSubstr("Subject: Inner\n\nDeep"));
}

TEST(OleOutlook, UsesTheCodePageOfTheMessage) {
  const std::string fixed = Le(0, 32) + Le(0x3FFD0003, 8) + Le(1251, 8);
  const Storage msg{
      .streams = {{MsgStream(0x0037001E), "\xD1\xF7\xE5\xF2"}, {"__properties_version1.0", fixed}}};
  EXPECT_EQ(ReportOn(WriteCompound(msg)).subject, "Счет");
}

TEST(OleOutlook, ShowsTheHtmlAndKeepsWhatOnlyThePlainFormSays) {
  Storage msg = MsgStorage("a", "Hello there\r\nsomething else");
  msg.streams[MsgStream(0x10130102)] = "<p>Hello <b>there</b>";
  const Report report = ReportOn(WriteCompound(msg));
  EXPECT_EQ(report.text, "Hello there");
  EXPECT_EQ(report.hidden_text, "something else");
}

TEST(OleOutlook, ReportsAnAttachmentOnAShareButNotOneInACloud) {
  const auto by_reference = [](std::string_view path) {
    Storage msg = MsgStorage("a", "b");
    Attach(msg, "a").streams[MsgStream(0x370D001F)] = Wide(path);
    return WriteCompound(msg);
  };
  EXPECT_THAT(AlarmsOn(by_reference(R"(\\example.org\a\b)")), ElementsAre("external_reference"));
  EXPECT_THAT(AlarmsOn(by_reference("https://example.org/a")), IsEmpty());
}

TEST(OleOutlook, StopsAtThePartLimit) {
  Storage msg = MsgStorage("a", "b");
  for (int i = 0; i < 5; ++i) Attach(msg, "a.txt", "content");
  const Report report = ReportOn(WriteCompound(msg), {.parts = 2});
  EXPECT_EQ(report.attachments.size(), 2);
  EXPECT_THAT(report.unread, HasSubstr("message's 2 parts"));
}

TEST(OleTnef, ReadsACompressedBodyAndFilesByTheirLongNames) {
  // Eleven bytes from the dictionary, five literals and the end mark.
  const std::string rtf = Le(0, 8) + "LZFu" + Le(0, 4) + "\x41" + Le(0x0900, 2) + " Hi!}\x0D\xF0";
  const std::string named = Le(0x80000003, 4) + Le(0, 16) + Le(1, 4) + Counted("ab") + Le(0, 6);
  const std::string bytes = MakeTnef(
      TnefAttribute(1, 0x9003, Le(2, 4) + named + TnefProperty(0x10090102, rtf)) +
      TnefAttribute(2, 0x9002, "-") + TnefAttribute(2, 0x8010, "RECHNU~1.TXT") +
      TnefAttribute(2, 0x800F, "content") +
      TnefAttribute(2, 0x9005, Le(1, 4) + TnefProperty(0x3707001F, Wide("Rechnung März.txt"))));
  const Attachment tnef = Read(bytes + "\r\n");
  EXPECT_EQ(tnef.type, "application/vnd.ms-tnef");
  EXPECT_EQ(StatusOf(tnef), "read");
  EXPECT_EQ(tnef.text, "Hi!");
  EXPECT_EQ(tnef.children.at(0).filename, "Rechnung März.txt");
  EXPECT_EQ(tnef.children.at(0).text, "content");

  const Attachment cut = Read(bytes.substr(0, bytes.size() - 10));
  EXPECT_EQ(StatusOf(cut), "failed");
  EXPECT_EQ(cut.children.at(0).text, "content");
}

TEST(OleTnef, ReadsFileDataThatIsRepeatedOrAtTheWrongLevel) {
  const Attachment tnef =
      Read(MakeTnef(TnefAttribute(2, 0x9002, "-") + TnefAttribute(2, 0x800F, "one") +
                    TnefAttribute(2, 0x800F, "two") + TnefAttribute(1, 0x800F, "three")));
  std::vector<std::string> texts;
  texts.reserve(tnef.children.size());
  for (const Attachment& child : tnef.children) texts.push_back(child.text);
  EXPECT_THAT(texts, ElementsAre("one", "two", "three"));
}

TEST(OleTnef, BoundsMessagesWithinMessages) {
  std::string bytes = MakeTnef(TnefAttribute(1, 0x800C, "Deep"));
  const auto wrap = [&] {
    const std::string object = TnefProperty(0x3701000D, Le(0, 16) + bytes);
    bytes = MakeTnef(TnefAttribute(2, 0x9005, Le(1, 4) + object));
  };
  wrap();
  EXPECT_EQ(Read(bytes).children.at(0).text, "Deep");
  for (int i = 0; i < 100; ++i) wrap();
  EXPECT_EQ(VerdictOf(ReportOn(bytes)), Verdict::kUnchecked);
}

TEST(OleOutlookTest, ItsBodyOffersPasswordsAndHasNewText) {
  Storage message = MsgStorage("Receipt", "The password is Lamp2026\r\n\r\n> Which file?");
  Attach(message, "a.zip", MakeZip({{"a.txt", "inside"}}, "Lamp2026"));
  const Report report = mime::DetonateMessage(WriteCompound(message), {});
  EXPECT_EQ(report.attachments.at(0).children.at(0).text, "inside");
  EXPECT_EQ(report.new_text, "The password is Lamp2026");
}

}  // namespace
}  // namespace mailcell::ingest::extract::ole
