// The readers of attachments, and their confinement.

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <string>

#include <fmt/core.h>

#include "base/crypto.h"
#include "base/fd.h"
#include "base/text.h"
#include "ingest/extract/confine.h"
#include "ingest/extract/read_file.h"
#include "ingest/mime/detonate.h"
#include "tests/support/documents.h"
#include "tests/support/results.h"

namespace mailcell {
namespace {

using std::string_literals::operator""s;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Duration kPatient = std::chrono::minutes(1);
constexpr std::string_view kParagraph = "<w:p><w:r><w:t>Dear shop</w:t></w:r></w:p>";

// The name is misleading on purpose.
Attachment Read(std::string_view bytes, const Limits& limits = {}) {
  return DetonateDocument("file.jpg", bytes, limits).attachments.at(0);
}

std::string_view StatusOf(const Attachment& entry) { return Name(entry.status); }

TEST(AttachmentTest, DescribesTheFile) {
  const std::string pdf = MakePdf("Invoice (7)\nhttps://example.org/pay");
  const Report report = DetonateMessage(MakeMailWithAttachments({{"a.txt", pdf}}), {});
  const Attachment expected{.filename = "a.txt",
                            .type = "application/pdf",
                            .size = pdf.size(),
                            .sha256 = Sha256Hex(pdf),
                            .status = ReadStatus::kRead,
                            .text = "Invoice (7)\nhttps://example.org/pay"};
  EXPECT_EQ(report.attachments, std::vector{expected});
  EXPECT_EQ(report.links.at(0).url, "https://example.org/pay");
  EXPECT_EQ(VerdictOf(report), Verdict::kClean);
}

TEST(AttachmentTest, ReadsTextFiles) {
  const Attachment csv = Read("order;name\r\n7;Caf\xE9 Nord\r\n");
  EXPECT_EQ(csv.type, "text/csv");
  EXPECT_EQ(csv.text, "order;name\n7;Café Nord\n");
  EXPECT_EQ(Read("\xFF\xFEh\0i\0"s).text, "hi");
  EXPECT_EQ(Read("<html><p>Receipt").text, "Receipt");
  EXPECT_EQ(StatusOf(Read("")), "read");
}

TEST(AttachmentTest, NamesWhatItDoesNotRead) {
  const std::vector<NamedFile> files = {
      {"image/png", "\x89PNG\r\n\x1A\n"},
      {"application/rtf", "{\\rtf1 text}"},
      {"image/svg+xml", "<?xml version='1.0'?><svg/>"},
      {"application/gzip", "\x1F\x8B\x08\0\0\0\0\0\0\x03\x03\0\0\0\0\0\0\0\0\0"s},
      {"application/octet-stream", "\x07\0\x01\x02\x03 nothing"s},
      {"text/html", "<html><script>run()</script>"},
      {"application/vnd.openxmlformats-officedocument.presentationml.presentation",
       MakeZip({{"[Content_Types].xml", "<a/>"}, {"ppt/presentation.xml", "<a/>"}})}};
  for (const auto& [type, content] : files) {
    const Attachment entry = Read(content);
    EXPECT_EQ(entry.type, type);
    EXPECT_EQ(StatusOf(entry), "unsupported") << type;
    EXPECT_NE(entry.detail, "") << type;
  }
}

TEST(AttachmentTest, TellsEncryptedFromBroken) {
  EXPECT_EQ(StatusOf(Read(MakeLockedPdf())), "encrypted");
  EXPECT_EQ(StatusOf(Read("-----BEGIN PGP MESSAGE-----\n")), "encrypted");
  const Attachment zip = Read(MakeZip({{"a.txt", "private"}}, "password"));
  EXPECT_EQ(StatusOf(zip), "encrypted");
  EXPECT_EQ(zip.children.at(0).filename, "a.txt");

  EXPECT_EQ(StatusOf(Read("%PDF-1.4\nnothing more")), "failed");
  EXPECT_EQ(StatusOf(Read(MakeZip({{"a.txt", MakePdf("cut off")}}).substr(0, 100))), "failed");
  EXPECT_EQ(StatusOf(Read(MakeDocxFromXml("<w:p>"))), "failed");
}

TEST(PdfTest, IsNotReadIfNoPageHasText) {
  EXPECT_THAT(Read(MakePdf("")).detail, HasSubstr("scan"));
  EXPECT_EQ(StatusOf(Read(MakePdfWithPages({"front", ""}))), "read");
}

TEST(PdfTest, StopsAtThePageLimit) {
  const std::string pdf = MakePdfWithPages({"one", "two", "three"});
  EXPECT_EQ(StatusOf(Read(pdf, {.pages = 3})), "read");
  const Attachment cut = Read(pdf, {.pages = 2});
  EXPECT_EQ(StatusOf(cut), "limit");
  EXPECT_EQ(cut.text, "one\n\ntwo");
}

TEST(PdfTest, EmbeddedFilesAreChildren) {
  const Attachment child = Read(MakePdfWithFile("Invoice", {"a.txt", "data"})).children.at(0);
  EXPECT_EQ(child.filename, "a.txt");
  EXPECT_EQ(child.text, "data");
}

TEST(DocxTest, ReadsParagraphsAndTables) {
  const Attachment letter = Read(MakeDocx("Grüße & <Dank>\nsecond"));
  EXPECT_THAT(letter.type, HasSubstr("wordprocessingml"));
  EXPECT_EQ(StatusOf(letter), "read");
  EXPECT_EQ(letter.text, "Grüße & <Dank>\nsecond");
  const std::string row = fmt::format("<w:tr><w:tc>{0}</w:tc><w:tc>{0}</w:tc></w:tr>", kParagraph);
  EXPECT_EQ(Read(MakeDocxFromXml("<w:tbl>" + row + row + "</w:tbl>")).text,
            "Dear shop\tDear shop\nDear shop\tDear shop");
}

TEST(DocxTest, KeepsHiddenTextApart) {
  const Attachment entry = Read(
      MakeDocxFromXml("<w:p><w:r><w:rPr><w:vanish w:val='0'/></w:rPr><w:t>shown</w:t></w:r>"
                      "<w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r></w:p>"
                      "<w:p><w:del><w:r><w:delText>deleted</w:delText></w:r></w:del></w:p>",
                      {{"word/comments.xml", "<comments><p><r><t>remark</t></r></p></comments>"}}));
  EXPECT_EQ(entry.text, "shown");
  EXPECT_EQ(entry.hidden_text, "secret\ndeleted\n\nremark");
}

TEST(DocxTest, IsNotWhollyReadWithActiveContent) {
  const auto with = [](const NamedFile& part) { return Read(MakeDocxFromXml(kParagraph, {part})); };
  const auto relation = [](std::string_view type, std::string_view target) {
    return NamedFile{"word/_rels/settings.xml.rels",
                     fmt::format("<Relationships><Relationship Type='x/{}' Target='{}' "
                                 "TargetMode='External'/></Relationships>",
                                 type, target)};
  };
  const Attachment macros = with({"word/vbaProject.bin", "inert"});
  EXPECT_EQ(StatusOf(macros), "unsupported");
  EXPECT_THAT(macros.detail, HasSubstr("macros"));
  EXPECT_EQ(macros.text, "Dear shop");
  EXPECT_THAT(with({"word/embeddings/a.bin", "inert"}).detail, HasSubstr("embedded"));
  EXPECT_THAT(with(relation("attachedTemplate", "https://example.org/t")).detail,
              HasSubstr("elsewhere"));

  EXPECT_EQ(StatusOf(with(relation("attachedTemplate", "file:///C:/Normal.dotm"))), "read");
  EXPECT_EQ(StatusOf(with(relation("hyperlink", "https://example.org/"))), "read");
  EXPECT_THAT(with({"word/media/logo.gif", "GIF89a"}).children, IsEmpty());
  EXPECT_THAT(with({"word/media/logo.gif", "no picture"}).children, SizeIs(1));
}

TEST(XlsxTest, ReadsRowsAndKeepsHiddenSheetsApart) {
  const Attachment entry = Read(
      MakeXlsx({{"Item", "Cost"}, {"Mug & lid", "19.899999999999999"}}, {{"not for the reader"}}));
  EXPECT_THAT(entry.type, HasSubstr("spreadsheetml"));
  EXPECT_EQ(StatusOf(entry), "read");
  EXPECT_EQ(entry.text, "Orders\nItem\tCost\nMug & lid\t19.9");
  EXPECT_EQ(entry.hidden_text, "Notes\nnot for the reader");
}

TEST(ZipTest, MembersAreChildrenAtAnyDepth) {
  const std::string zip =
      MakeZip({{"März/a.docx", MakeDocx("letter")}, {"b.zip", MakeZip({{"c", MakePdf("bill")}})}});
  const Attachment entry = Read(zip);
  EXPECT_EQ(entry.children.at(0).filename, "März/a.docx");
  EXPECT_EQ(entry.children.at(0).text, "letter");
  EXPECT_EQ(entry.children.at(1).children.at(0).text, "bill");
  EXPECT_EQ(VerdictOf(DetonateDocument("a", zip, {.depth = 3})), Verdict::kClean);
  EXPECT_EQ(StatusOf(Read(zip, {.depth = 2}).children.at(1).children.at(0)), "limit");
}

TEST(ZipTest, ABombCostsOnlyItsOwnEntry) {
  const std::string zip = MakeZip({{"bomb", std::string(2 << 20, 'a')}, {"note", "kept"}});
  const Attachment entry = Read(zip, {.expanded_bytes = 1 << 20});
  EXPECT_EQ(StatusOf(entry.children.at(0)), "limit");
  EXPECT_EQ(entry.children.at(1).text, "kept");
}

TEST(AttachmentLimitsTest, AreSharedByAllFilesOfAMessage) {
  const NamedFile zip{"a.zip", MakeZip({{"a", std::string(100, 'a')}})};
  const std::string mail = MakeMailWithAttachments({zip, zip}, {.body = "body"});
  EXPECT_EQ(
      VerdictOf(DetonateMessage(mail, {.parts = 5, .expanded_bytes = 200, .text_bytes = 204})),
      Verdict::kClean);
  for (const Limits& limits :
       {Limits{.parts = 4}, Limits{.expanded_bytes = 199}, Limits{.text_bytes = 203}}) {
    const Report report = DetonateMessage(mail, limits);
    EXPECT_EQ(report.text, "body");
    EXPECT_THAT(report.attachments.at(0).children.at(0).text, SizeIs(100));
    EXPECT_EQ(VerdictOf(report), Verdict::kUnchecked);
  }
}

TEST(ExtractionTest, AFloodOfMildFindingsKeepsNoGraveOneOut) {
  Extraction extraction({}, nullptr);
  for (int i = 0; i < 1000; ++i) extraction.AddFinding({"mild", Severity::kInfo});
  extraction.AddFinding({"grave", Severity::kDangerous});
  const Report report = extraction.TakeNotes();
  EXPECT_THAT(report.findings, SizeIs(200));
  EXPECT_EQ(VerdictOf(report), Verdict::kDangerous);
}

// Reads one file with `reader`, and then a sound one in the ordinary way.
Report ReadWith(Reader reader, const Limits& limits = {}) {
  Extraction extraction(limits, nullptr);
  const File file = File().Member("bad.pdf", "bytes");
  Attachment entry = EntryFor(file);
  ReadConfined(reader, file, extraction, entry);
  const Attachment next = ReadAttachment(File().Member("good.txt", "sound"), extraction);
  Report report = extraction.TakeNotes();
  report.attachments = {entry, next};
  return report;
}

TEST(ConfinementTest, ACrashCostsOnlyItsOwnEntry) {
  const Report report = ReadWith([](const File&, Extraction&, Attachment&) { raise(SIGSEGV); });
  EXPECT_EQ(StatusOf(report.attachments[0]), "failed");
  EXPECT_EQ(report.attachments[0].sha256, Sha256Hex("bytes"));
  const Finding crash{"parser_crash", Severity::kSuspicious, "bad.pdf",
                      "the parser was killed by signal 11"};
  EXPECT_EQ(report.findings, std::vector{crash});
  EXPECT_EQ(report.attachments[1].text, "sound");
}

TEST(ConfinementTest, LeavingWithoutAResultIsACrash) {
  const Report report = ReadWith([](const File&, Extraction&, Attachment&) { _exit(0); });
  EXPECT_EQ(report.findings.at(0).code, "parser_crash");
}

TEST(ConfinementTest, AHangEndsAtTheTimeLimit) {
  const Reader hangs = [](const File&, Extraction&, Attachment&) { pause(); };
  const Reader closes_its_pipe_and_hangs = [](const File&, Extraction&, Attachment&) {
    close_range(0, ~0U, 0);
    pause();
  };
  for (const Reader reader : {hangs, closes_its_pipe_and_hangs}) {
    const Attachment entry = ReadWith(reader, {.file_time = Duration(50)}).attachments[0];
    EXPECT_EQ(StatusOf(entry), "limit");
    EXPECT_EQ(entry.detail, "reading took longer than 50ms");
  }
}

TEST(ConfinementTest, BoundsMemoryAndOutput) {
  const auto greedy = [] { return std::string(std::size_t{1} << 30, 'x'); };
  EXPECT_THAT(ErrorOf(RunConfined(greedy, kPatient, 10)).message, HasSubstr("memory"));
  const auto talkative = [] { return std::string(11, 'x'); };
  EXPECT_EQ(ErrorOf(RunConfined(talkative, kPatient, 10)).code, Code::kTooLarge);
  EXPECT_THAT(Must(RunConfined(talkative, kPatient, 11)), SizeIs(11));
}

TEST(ConfinementTest, TheChildIsUnprivilegedAndHoldsOnlyItsPipe) {
  const Fd ours = Must(MakeMemoryFile("ours"));
  const auto describe = [] {
    int descriptors = 0;
    for (int fd = 0; fd < 1024; ++fd) descriptors += fcntl(fd, F_GETFD) >= 0 ? 1 : 0;
    const pid_t grandchild = fork();
    if (grandchild == 0) _exit(0);
    return fmt::format("root={} descriptors={} forks={}", geteuid() == 0 || getegid() == 0,
                       descriptors, grandchild > 0);
  };
  EXPECT_EQ(Must(RunConfined(describe, kPatient, 100)), "root=false descriptors=1 forks=false");
}

}  // namespace
}  // namespace mailcell
