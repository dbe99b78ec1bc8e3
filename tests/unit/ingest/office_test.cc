#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "ingest/extract/office/readers.h"
#include "tests/unit/ingest/reading.h"

namespace mailcell::ingest::extract::office {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view kParagraph = "<w:p><w:r><w:t>Dear shop</w:t></w:r></w:p>";

using Files = std::vector<NamedFile>;

std::vector<std::string> AlarmsOf(std::string_view bytes) { return Alarms(ReportOn(bytes)); }

std::string Relation(std::string_view id, std::string_view type, std::string_view target,
                     std::string_view mode = "Internal") {
  return fmt::format("<Relationship Id='{}' Type='x/{}' Target='{}' TargetMode='{}'/>", id, type,
                     target, mode);
}

NamedFile RelationsIn(std::string name, std::string_view list) {
  return {std::move(name), fmt::format("<Relationships>{}</Relationships>", list)};
}

// The first part is the main one.
std::string Package(Files parts, std::string_view manifest = "<Types/>") {
  parts.push_back(RelationsIn("_rels/.rels", Relation("a", "officeDocument", parts.front().name)));
  parts.push_back({"[Content_Types].xml", std::string(manifest)});
  return MakeZip(parts);
}

std::string Sheet(std::string_view content, Files parts = {}, std::string_view type = "worksheet") {
  parts.insert(parts.begin(),
               {"book.xml", "<workbook><sheets><sheet name='S' r:id='a'/></sheets></workbook>"});
  parts.push_back({"sheet.xml", fmt::format("<worksheet>{}</worksheet>", content)});
  parts.push_back(RelationsIn("_rels/book.xml.rels", Relation("a", type, "sheet.xml") +
                                                         Relation("b", "styles", "styles.xml")));
  return Package(parts);
}

std::string Odf(std::string_view body, Files parts = {},
                std::string_view manifest = "<manifest/>") {
  parts.insert(parts.begin(), {"mimetype", "application/vnd.oasis.opendocument.text"});
  parts.push_back({"content.xml", fmt::format("<document-content>{}</document-content>", body)});
  parts.push_back({"META-INF/manifest.xml", std::string(manifest)});
  return MakeZip(parts);
}

std::string Rtf(const std::string& body) { return "{\\rtf1 " + body + "}"; }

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

TEST(XlsxTest, ReadsRowsAndKeepsHiddenSheetsApart) {
  const Attachment entry = Read(
      MakeXlsx({{"Item", "Cost"}, {"Mug & lid", "19.899999999999999"}}, {{"not for the reader"}}));
  EXPECT_THAT(entry.type, HasSubstr("spreadsheetml"));
  EXPECT_EQ(StatusOf(entry), "read");
  EXPECT_EQ(entry.text, "Orders\nItem\tCost\nMug & lid\t19.9");
  EXPECT_EQ(entry.hidden_text, "Notes\nnot for the reader");
}

TEST(DocxTest, HidesWhiteAndTinyTextButNotWhiteOnColour) {
  const Attachment entry = Read(MakeDocxFromXml(
      "<p><r><rPr><color val='FFFFFF'/></rPr><t>white</t></r></p>"
      "<p><r><rPr><sz val='2'/></rPr><t>tiny</t></r></p>"
      "<p><r><rPr><rStyle val='child'/></rPr><t>styled</t></r></p><docPr descr='alt'/>"
      "<p><pPr><shd fill='000080'/></pPr><r><rPr><color val='FFFFFF'/></rPr><t>heading</t></r></p>",
      {RelationsIn("word/_rels/document.xml.rels", Relation("a", "styles", "s.xml")),
       {"word/s.xml",
        "<styles><style styleId='base'><rPr><vanish/></rPr></style>"
        "<style styleId='child'><basedOn val='base'/></style></styles>"},
       {"docProps/core.xml", "<coreProperties><title>Title</title></coreProperties>"}}));
  EXPECT_EQ(entry.text, "heading");
  EXPECT_EQ(entry.hidden_text, "white\ntiny\nstyled\nalt\n\nTitle");
}

TEST(DocxTest, ReadsMarginsAndTextBoxesOnce) {
  const std::string box = "<txbxContent><p><r><t>box</t></r></p></txbxContent>";
  const Attachment entry = Read(MakeDocxFromXml(
      fmt::format(
          "<AlternateContent><Choice>{0}</Choice><Fallback>{0}</Fallback></AlternateContent>"
          "<textpath string='art'/>",
          box),
      {{"word/z.xml", "<!--" + std::string(5000, ' ') + "--><hdr><p><t>top</t></p></hdr>"},
       {"word/a.xml", "<ftr><p><t>bottom</t></p></ftr>"}}));
  EXPECT_EQ(entry.text, "top\n\nbox\nart\n\nbottom");
}

TEST(DocxTest, FindsMacrosByContentAndTypesTheirForm) {
  const Report report = ReportOn(
      Package({{"d.xml", "<document/>"},
               {"x.dat", "inert"},
               RelationsIn("_rels/d.xml.rels", Relation("a", "vbaProject", "x.dat"))},
              "<Types><Override PartName='/d.xml' "
              "ContentType='application/vnd.ms-word.document.macroEnabled.main+xml'/></Types>"));
  EXPECT_THAT(Alarms(report), ElementsAre("macro"));
  EXPECT_EQ(report.attachments.at(0).type, "application/vnd.ms-word.document.macroenabled.12");
  EXPECT_THAT(report.attachments.at(0).children, IsEmpty());
  EXPECT_THAT(AlarmsOf(MakeDocx("vbaProject.bin")), IsEmpty());
}

TEST(DocxTest, InspectsFieldsThatAreSplitOverRuns) {
  const auto field = [](std::string_view first, std::string_view second) {
    return AlarmsOf(MakeDocxFromXml(
        fmt::format("<p><r><fldChar fldCharType='begin'/></r><r><instrText>{}</instrText></r>"
                    "<r><instrText>{}</instrText></r><r><fldChar fldCharType='end'/></r></p>",
                    first, second)));
  };
  EXPECT_THAT(field(" DD", "EAUTO inert topic"), ElementsAre("dde"));
  EXPECT_THAT(field("QUOTE 68 68", " 69 32 120"), ElementsAre("dde"));
  EXPECT_THAT(field("INCLUDE", R"(TEXT "\\\\files.example\\a")"),
              ElementsAre("external_reference"));
  EXPECT_THAT(field("INCLUDETEXT ", R"("C:\\a.docx")"), IsEmpty());
  EXPECT_THAT(field("MERGEFIELD ", "DDE"), IsEmpty());
  EXPECT_THAT(field("HYPERLINK ", "https://example.org/"), IsEmpty());
}

TEST(DocxTest, TellsExternalReferencesFromLinksAndLocalTemplates) {
  const auto with = [](std::string_view type, std::string_view target) {
    return ReportOn(MakeDocxFromXml(
        kParagraph,
        {RelationsIn("word/_rels/settings.xml.rels", Relation("a", type, target, "External"))}));
  };
  for (const char* remote : {"https://example.org/t", R"(file:///\\files.example\t)",
                             "file://files.example/t", "mhtml:https://example.org/!x"}) {
    EXPECT_THAT(Alarms(with("attachedTemplate", remote)), ElementsAre("external_reference"))
        << remote;
  }
  for (const char* local : {"file:///C:/a.dotm", "Normal.dotm", "file:///Users/a/b.dotx",
                            "Macintosh HD:Users:a.dotx"}) {
    EXPECT_THAT(Alarms(with("attachedTemplate", local)), IsEmpty()) << local;
  }
  const Report link = with("hyperlink", "https://example.org/");
  EXPECT_THAT(Alarms(link), IsEmpty());
  EXPECT_THAT(link.links, SizeIs(1));
}

TEST(DocxTest, MakesChildrenOfEmbeddedFilesAndOfPicturesThatStandAlone) {
  const NamedFile logo{"word/media/logo.gif", "GIF89a"};
  const Attachment entry =
      Read(MakeDocxFromXml("<t>" + std::string(200, 'a') + "</t>",
                           {logo, {"word/embeddings/a.docx", MakeDocx("inner")}}));
  ASSERT_THAT(entry.children, SizeIs(1));
  EXPECT_EQ(entry.children[0].text, "inner");
  EXPECT_THAT(Read(MakeDocxFromXml("", {logo})).children, SizeIs(1));
}

TEST(DocxTest, StopsAtDeepNestingAndAtBombs) {
  std::string nest;
  for (int i = 0; i < 5000; ++i) nest.insert(0, "<p>").append("</p>");
  EXPECT_EQ(StatusOf(Read(MakeDocxFromXml(nest))), "limit");
  const std::string bomb = MakeDocxFromXml(kParagraph, {{"a.xml", std::string(2 << 20, ' ')}});
  const Report report = ReportOn(bomb, {.expanded_bytes = 1 << 20});
  EXPECT_THAT(Alarms(report), ElementsAre("archive_bomb"));
  EXPECT_EQ(report.attachments.at(0).text, "Dear shop");
  EXPECT_THAT(Alarms(ReportOn(MakeDocx("small"), {.expanded_bytes = 10})), IsEmpty());
}

TEST(XlsxTest, FormatsCellsAndHidesWhatCannotBeSeen) {
  const Attachment entry = Read(Sheet(
      "<cols><col min='3' max='3' hidden='1'/></cols><sheetData><row><c s='1'><v>45351</v></c>"
      "<c s='2'><v>2</v></c><c><v>3</v></c></row><row hidden='1'><c><v>4</v></c></row></sheetData>",
      {{"styles.xml",
        "<styleSheet><fonts><font/><font><color rgb='FFFFFFFF'/></font></fonts>"
        "<cellXfs><xf/><xf numFmtId='14'/><xf fontId='1'/></cellXfs></styleSheet>"}}));
  EXPECT_EQ(entry.text, "S\n2024-02-29");
  EXPECT_EQ(entry.hidden_text, "2\t3\n4");
}

TEST(XlsxTest, LosesNoRowOfALargeSheet) {
  std::string rows;
  std::string expected = "S";
  for (int i = 0; i < 30'000; ++i) {
    rows += fmt::format("<x:row><x:c><x:v>{}</x:v></x:c></x:row>", i);
    expected += fmt::format("\n{}", i);
  }
  const Attachment entry = Read(Sheet("<x:sheetData>" + rows + "</x:sheetData>"));
  EXPECT_EQ(StatusOf(entry), "read");
  EXPECT_TRUE(entry.text == expected);
}

TEST(XlsxTest, ShowsNumbersAsExcelDoes) {
  const std::vector<std::tuple<double, const char*, const char*>> cases = {
      {123456789012345, "General", "123456789012345"},
      {1234567.891, "#,##0.00 [$€-407]", "1,234,567.89 €"},
      {-5, R"(_("$"* #,##0.00_);_("$"* \(#,##0.00\))", "$(5.00)"},
      {2.675, "0.00", "2.68"},
      {0.195, "0.0%", "19.5%"},
      {-0.5, "0.0#", "-0.5"},
      {1234, "00000", "01234"},
      {5551234, "000-0000", "555-1234"},
      {12500, R"(0.0,"k")", "12.5k"},
      {12345, "0.00E+00", "1.23E+04"},
      {1.5, "[h]:mm:ss", "36:00:00"},
      {45351.75, "[$-409]ddd d mmmm yyyy, h:mm AM/PM", "Thu 29 February 2024, 6:00 PM"},
      {1e300, "yyyy", "1E+300"}};
  for (const auto& [value, code, shown] : cases) EXPECT_EQ(FormatNumber(value, code, false), shown);
  EXPECT_EQ(FormatNumber(1, "dd.mm.yyyy", true), "02.01.1904");
}

TEST(XlsxTest, FindsActiveContent) {
  const auto formula = [](std::string_view text) {
    return AlarmsOf(Sheet(fmt::format("<sheetData><row><c><f>{}</f></c></row></sheetData>", text)));
  };
  const auto part = [](const char* xml) { return AlarmsOf(Sheet("", {{"a.xml", xml}})); };
  EXPECT_THAT(formula("inert|'topic'!A0"), ElementsAre("dde"));
  EXPECT_THAT(formula(R"(CONCAT("a|b",'x|y'!A1))"), IsEmpty());
  EXPECT_THAT(formula("_xlfn.WEBSERVICE(A1)"), ElementsAre("external_reference"));
  EXPECT_THAT(part("<externalLink><ddeLink ddeService='inert'/></externalLink>"),
              ElementsAre("dde"));
  EXPECT_THAT(part("<externalLink><externalBook/></externalLink>"), IsEmpty());
  EXPECT_THAT(part("<connections><connection><webPr "
                   "url='https://example.org/'/></connection></connections>"),
              ElementsAre("external_reference"));
  EXPECT_THAT(AlarmsOf(Sheet("", {}, "xlMacrosheet")), ElementsAre("macro"));
}

TEST(XlsxTest, GivesTheStringsAndMacrosOfABinaryWorkbook) {
  const Report report = ReportOn(Package(
      {{"xl/workbook.bin", "\x83\1"},
       {"xl/vbaProject.bin", "inert"},
       {"xl/s.bin", std::string("\x13\x09\0\2\0\0\0h\0i\0", 11)},
       RelationsIn("xl/_rels/workbook.bin.rels", Relation("a", "sharedStrings", "s.bin"))}));
  EXPECT_THAT(Alarms(report), ElementsAre("macro"));
  EXPECT_EQ(report.attachments.at(0).text, "hi");
  EXPECT_EQ(StatusOf(report.attachments.at(0)), "unsupported");
}

TEST(PptxTest, ReadsSlidesInOrderAndKeepsNotesAndHiddenSlidesApart) {
  const std::string deck =
      Package({{"p.xml",
                "<presentation><sldIdLst><sldId id='1' r:id='b'/><sldId id='2' r:id='a'/>"
                "<sldId id='3' r:id='c'/></sldIdLst></presentation>"},
               RelationsIn("_rels/p.xml.rels", Relation("a", "slide", "a.xml") +
                                                   Relation("b", "slide", "b.xml") +
                                                   Relation("c", "slide", "c.xml")),
               {"a.xml",
                "<sld><p><t>second</t><r><rPr><solidFill><srgbClr "
                "val='FFFFFF'/></solidFill></rPr><t>white</t></r></p></sld>"},
               {"b.xml", "<sld><p><t>first</t></p></sld>"},
               {"c.xml", "<sld show='0'><p><t>skipped</t></p></sld>"},
               {"n.xml", "<notes><p><t>note</t></p></notes>"}});
  const Attachment entry = Read(deck);
  EXPECT_THAT(entry.type, HasSubstr("presentationml"));
  EXPECT_EQ(entry.text, "first\n\nsecond");
  EXPECT_EQ(entry.hidden_text, "white\n\nskipped\n\nnote");
  const Attachment cut = Read(deck, {.pages = 1});
  EXPECT_EQ(StatusOf(cut), "limit");
  EXPECT_EQ(cut.text, "first");
}

TEST(OdfTest, ReadsTextAndTablesAndKeepsHiddenTextApart) {
  const Attachment entry = Read(Odf(
      "<style name='w'><text-properties color='#ffffff'/></style>"
      "<p>a<s c='2'/>b<span style-name='w'>white</span><annotation><p>remark</p></annotation>c</p>"
      "<table><table-row><table-cell number-columns-repeated='2'><p>x</p></table-cell></table-row>"
      "<table-row number-rows-repeated='1000000'><table-cell "
      "number-columns-repeated='1000'/></table-row></table>"));
  EXPECT_EQ(StatusOf(entry), "read");
  EXPECT_EQ(entry.text, "a  bc\nx\tx");
  EXPECT_EQ(entry.hidden_text, "white\nremark");
}

TEST(OdfTest, HidesColumnsAndPutsFootnotesLast) {
  const Attachment entry = Read(Odf(
      "<p>one<note><note-body><p>note</p></note-body></note> sentence</p>"
      "<table><table-column/><table-column visibility='collapse'/><table-row>"
      "<table-cell><p>a</p></table-cell><table-cell><p>b</p></table-cell></table-row></table>"));
  EXPECT_EQ(entry.text, "one sentence\na\n\nnote");
  EXPECT_EQ(entry.hidden_text, "b");
}

TEST(OdfTest, BoundsRepeatsAndKnowsEncryption) {
  EXPECT_EQ(StatusOf(Read(Odf("<table-row number-rows-repeated='999999'><table-cell "
                              "number-columns-repeated='999999'><p>x</p></table-cell></table-row>"),
                          {.text_bytes = 1000})),
            "limit");
  EXPECT_EQ(StatusOf(Read(Odf("", {}, "<manifest><encryption-data/></manifest>"))), "encrypted");
}

TEST(OdfTest, FindsActiveContent) {
  EXPECT_THAT(AlarmsOf(Odf("", {{"Basic/Standard/a.xml", "<module>inert</module>"}})),
              ElementsAre("macro"));
  EXPECT_THAT(AlarmsOf(Odf("<scripts/>", {{"Basic/script-lc.xml", "<libraries/>"}})), IsEmpty());
  EXPECT_THAT(AlarmsOf(Odf("<dde-source dde-application='inert'/>")), ElementsAre("dde"));
  EXPECT_THAT(AlarmsOf(Odf("<table-cell formula='of:=DDE(1;2;3)'/>")), ElementsAre("dde"));
  EXPECT_THAT(AlarmsOf(Odf("<object href='file://files.example/a'/>")),
              ElementsAre("external_reference"));
  EXPECT_THAT(AlarmsOf(Odf("<object href='./Object 1'/><a href='https://example.org/'/>")),
              IsEmpty());
}

TEST(FlatXmlTest, ReadsDocumentsThatAreOneFile) {
  const Attachment odf = Read(
      fmt::format("<document xmlns='urn:oasis:names:tc:opendocument:xmlns:office:1.0'><p>flat</p>"
                  "<binary-data>{}</binary-data></document>",
                  mail::EncodeBase64(MakeDocx("inner"))));
  EXPECT_EQ(odf.text, "flat");
  EXPECT_EQ(odf.children.at(0).text, "inner");
  const Report word = ReportOn(
      fmt::format("<wordDocument macrosPresent='yes'><body>{}</body></wordDocument>", kParagraph));
  EXPECT_EQ(word.attachments.at(0).text, "Dear shop");
  EXPECT_THAT(Alarms(word), ElementsAre("macro"));
  EXPECT_EQ(
      Read("<?xml version='1.0' encoding='windows-1252'?>"
           "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'><Worksheet Name='S'>"
           "<Table><Row><Cell><Data>5 \x80</Data></Cell></Row></Table></Worksheet></Workbook>")
          .text,
      "S\n5 €");
  EXPECT_EQ(
      Read(fmt::format(
               "<package xmlns='http://schemas.microsoft.com/office/2006/xmlPackage'>"
               "<part "
               "name='/_rels/.rels'><xmlData><Relationships>{}</Relationships></xmlData></part>"
               "<part name='/d.xml'><xmlData><document>{}</document></xmlData></part></package>",
               Relation("a", "officeDocument", "d.xml"), kParagraph))
          .text,
      "Dear shop");
}

TEST(RtfTest, DecodesCodePagesFontsAndUnicode) {
  EXPECT_EQ(Read(Rtf(R"(\ansicpg1250{\fonttbl{\f1\fcharset128 A;}{\f2\fcharset204 B;}})"
                     R"(\'bf{\f1\'93\'8c}{\f2\'e4}\u8364?\uc2\u-10179??\u-8704\'3f\'3f\{\})"))
                .text,
            "ż東д€😀{}");
  EXPECT_EQ(Read(Rtf(R"({\*\unknown no}a\cell b\cell\row c)")).text, "a\tb\nc");
}

TEST(RtfTest, KeepsHiddenTextApart) {
  const Attachment entry =
      Read(Rtf(R"({\colortbl;\red255\green255\blue255;\red0\green0\blue99;})"
               R"({\info{\title T}}a{\v secret}b{\cf1 white}{\cf1\highlight2 c}{\fs2 tiny})"));
  EXPECT_EQ(entry.text, "abc");
  EXPECT_EQ(entry.hidden_text, "T\nsecret\nwhite\ntiny");
}

TEST(RtfTest, FindsActiveContent) {
  EXPECT_THAT(AlarmsOf(Rtf(R"({\field{\*\fldinst {DD}{\b E}AUTO inert}})")), ElementsAre("dde"));
  EXPECT_THAT(AlarmsOf(Rtf(R"({\*\template https://example.org/t})")),
              ElementsAre("external_reference"));
  const Report plain = ReportOn(Rtf(
      R"({\*\template C:\\a.dot}{\field{\*\fldinst HYPERLINK "https://example.org/"}{\fldrslt DDE}})"));
  EXPECT_THAT(Alarms(plain), IsEmpty());
  EXPECT_THAT(plain.links, SizeIs(1));
}

TEST(RtfTest, UnwrapsEmbeddedFiles) {
  const auto counted = [](const std::string& bytes) {
    return static_cast<char>(bytes.size()) + std::string(3, '\0') + bytes;
  };
  const std::string package = std::string("\2\0a\0C:\\a.txt\0\0\0\3\0", 17) +
                              counted(R"(C:\Temp\a.txt)") + counted("inner");
  std::string hex = "01050000 02000000";
  for (const char c : counted("Package") + counted("") + counted("") + counted(package)) {
    hex += fmt::format("{:02x}", static_cast<unsigned char>(c));
  }
  const Attachment entry = Read(Rtf(R"({\object\objemb{\*\objdata )" + hex + "}}"));
  ASSERT_THAT(entry.children, SizeIs(1));
  EXPECT_EQ(entry.children[0].filename, "a.txt");
  EXPECT_EQ(entry.children[0].text, "inner");
}

TEST(RtfTest, ReadsTheHtmlThatOutlookWraps) {
  const Attachment entry =
      Read(Rtf(R"(\fromhtml1{\*\htmltag <p>}\htmlrtf\par\htmlrtf0 shown)"
               R"({\*\htmltag <i style="display:none">}secret{\*\htmltag </i>})"));
  EXPECT_EQ(entry.text, "shown");
  EXPECT_EQ(entry.hidden_text, "secret");
}

TEST(RtfTest, KeepsTheTextBeforeWrappedHtml) {
  EXPECT_EQ(Read(Rtf(R"(before\fromhtml1{\*\htmltag <p>}after)")).text, "before\n\nafter");
}

TEST(RtfTest, DrawingsDoNotCrowdOutAPicture) {
  const std::string rtf = Rtf(R"(See:{\pict 01}{\pict 02}{\pict 03}{\pict 89504e47})");
  const Attachment entry = Read(rtf, {.parts = 1});
  ASSERT_THAT(entry.children, SizeIs(1));
  EXPECT_EQ(entry.children[0].filename, "picture 4");
  EXPECT_EQ(StatusOf(Read(rtf, {.parts = 0})), "limit");
}

TEST(RtfTest, StopsAtDeepNesting) {
  const Attachment entry = Read(Rtf("kept" + std::string(100'000, '{')));
  EXPECT_EQ(StatusOf(entry), "limit");
  EXPECT_EQ(entry.text, "kept");
}

}  // namespace
}  // namespace mailcell::ingest::extract::office
