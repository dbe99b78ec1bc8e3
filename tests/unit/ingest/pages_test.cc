#include "base/text.h"
#include "tests/unit/ingest/reading.h"

namespace mailcell {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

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

}  // namespace
}  // namespace mailcell
