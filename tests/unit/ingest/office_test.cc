#include "base/text.h"
#include "tests/unit/ingest/reading.h"

namespace mailcell {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view kParagraph = "<w:p><w:r><w:t>Dear shop</w:t></w:r></w:p>";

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

}  // namespace
}  // namespace mailcell
