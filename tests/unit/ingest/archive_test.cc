#include "base/text.h"
#include "tests/unit/ingest/reading.h"

namespace mailcell {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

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

}  // namespace
}  // namespace mailcell
