// Reading in real cells, where the readers have only what the image holds.

#include <png.h>

#include <algorithm>

#include "base/text.h"
#include "tests/support/documents.h"
#include "tests/support/site.h"

namespace mailcell::storage {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::SizeIs;

class Detonating : public testing::Test {
 protected:
  Ticket Triaged(std::string_view mail) {
    if (!std::exchange(started_, true)) site.StartService("triage");
    return site.WaitForState(site.Spool(mail), MessageState::kPending);
  }

  static std::vector<std::string> Findings(const Ticket& message) {
    std::vector<std::string> found;
    for (const Finding& finding : message.report.value().findings) {
      if (finding.severity != Severity::kInfo)
        found.push_back(finding.code + " in " + finding.where);
    }
    return found;
  }

  Site site;

 private:
  bool started_ = false;
};

// The share of a PNG's pixels that are dark.
double InkIn(const std::string& png) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0) return 0;
  image.format = PNG_FORMAT_GRAY;
  std::vector<unsigned char> pixels(std::size_t{image.width} * image.height);
  png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
  return static_cast<double>(std::ranges::count_if(pixels, [](int gray) { return gray < 128; })) /
         static_cast<double>(pixels.size());
}

TEST_F(Detonating, APagesPreviewIsAPictureThatOcrCanRead) {
  const Ticket message =
      Triaged(MakeMailWithAttachments({{"../a.pdf", MakePdf("Please refund the broken lamp")}}));
  site.Do({"show", message.id, "--previews", site.Path("pictures")});
  const std::vector<std::string> files = Must(ListTree(site.Path("pictures")));
  ASSERT_THAT(files, SizeIs(1));
  const std::string png = Must(ReadFile(files.front()));
  EXPECT_THAT(InkIn(png), AllOf(testing::Gt(0), testing::Lt(0.05)));
  EXPECT_THAT(site.Do({"show", message.id, "--json"}),
              HasSubstr(R"("previews":[{"where":"../a.pdf","page":1,)"));

  const Ticket scan = Triaged(MakeMailWithAttachments({{"scan.png", png}}));
  EXPECT_THAT(scan.report->attachments.at(0).text, HasSubstr("refund the broken lamp"));
  EXPECT_EQ(scan.verdict, Verdict::kClean);
}

TEST_F(Detonating, AZipBombAndADeepNestEachCostOneEntryOrMessage) {
  site.more_tables = "[limits]\nexpanded_size = '16MB'";
  const Ticket bomb = Triaged(
      MakeMailWithAttachments({{"bomb.zip", MakeZip({{"zeros", std::string(64 << 20, '\0')}})},
                               {"a.docx", MakeDocx("Still read")}}));
  EXPECT_THAT(Findings(bomb), testing::Contains(testing::StartsWith("archive_bomb in bomb.zip")));
  EXPECT_EQ(bomb.report->attachments.at(0).status, ReadStatus::kLimit);
  EXPECT_EQ(bomb.report->attachments.at(1).text, "Still read");

  std::string nest = "From: buyer@example.org\r\n";
  for (int level = 0; level < 20'000; ++level) {
    nest += fmt::format("Content-Type: multipart/mixed; boundary=b{0}x\r\n\r\n--b{0}x\r\n", level);
  }
  const Ticket deep = Triaged(nest);
  EXPECT_THAT(deep.report->unread, HasSubstr("nested"));
  EXPECT_NE(deep.verdict, Verdict::kClean);
  EXPECT_EQ(Triaged(MailAbout("Next")).verdict, Verdict::kClean);
}

TEST_F(Detonating, APasswordFromTheBodyOpensAZipAndTheTableDecidesTheVerdict) {
  site.more_tables = "[severity]\nencrypted = 'dangerous'";
  const Ticket message =
      Triaged(MakeMailWithAttachments({{"a.zip", MakeZip({{"a.txt", "inside"}}, "Lamp2026")}},
                                      {.body = "The password is Lamp2026."}));
  EXPECT_EQ(message.report->attachments.at(0).children.at(0).text, "inside");
  EXPECT_EQ(message.verdict, Verdict::kDangerous);
}

TEST_F(Detonating, TheOperatorsRulesRunAtAnyDepthAndAFaultInThemRulesOutClean) {
  site.more_tables = "[yara]\nrules = 'rules'";
  site.WriteFile("rules/site.yar",
                 "rule Marker { strings: $a = \"inert marker\" condition: $a }\r\n");
  site.WriteFile("rules/module.yar",
                 R"(import "magic" rule Never { condition: magic.mime_type() == "x" })");
  const std::string zip = MakeZip(
      {{"b.txt", "an inert marker, packed well enough to be compressed " + std::string(500, 'x')}});
  const Ticket hit = Triaged(MakeMailWithAttachments({{"a.zip", zip}}));
  EXPECT_THAT(Findings(hit), testing::ElementsAre("yara in a.zip/b.txt"));
  EXPECT_EQ(hit.verdict, Verdict::kDangerous);
  EXPECT_THAT(Findings(Triaged(MailAbout("Body", "", "an inert marker\r\n"))),
              testing::Contains("yara in body"));
  EXPECT_EQ(Triaged(MailAbout("Plain")).verdict, Verdict::kClean);

  site.WriteFile("rules/typo.yar", "\nrule Typo { condition: nothing }");
  EXPECT_EQ(Triaged(MailAbout("Plain")).verdict, Verdict::kUnchecked);
  site.WriteFile("rules/compiled.yar", std::string("YARA\0", 5));
  const Ticket despite = Triaged(MailAbout("Body", "", "an inert marker\r\n"));
  EXPECT_EQ(despite.verdict, Verdict::kDangerous);
  const auto names_both = AllOf(HasSubstr("typo.yar"), HasSubstr("compiled.yar"));
  EXPECT_THAT(despite.report->unread, names_both);
  EXPECT_THAT(site.ServiceLog(), names_both);
  EXPECT_THAT(site.Run({"doctor"}).out, AllOf(HasSubstr("fail  cell"), names_both));
}

TEST_F(Detonating, TheNewTextIsToldFromHistoryAndSignature) {
  const Ticket message = Triaged(MailAbout("Re: Order", "",
                                           "It is still not here.\r\n\r\n-- \r\nAnna\r\n\r\nOn 1 "
                                           "March 2026, Shop wrote:\r\n> It has shipped.\r\n"));
  EXPECT_EQ(Trim(message.report->new_text), "It is still not here.");
  EXPECT_THAT(message.report->text, HasSubstr("It has shipped."));
}

TEST_F(Detonating, ImportQueuesOldMailOnceAndTriagesIt) {
  const std::string live = MailAbout("Seen by the milter");
  site.Spool(live);
  const std::string separator = "From a@example.org Mon Mar  2 09:00:00 2026\n";
  site.WriteFile("maildir/cur/1",
                 "Return-Path: <buyer@example.org>\nDelivered-To: support@shop.test\n" +
                     WithUnixLineEnds(live));
  site.WriteFile("maildir/new/2", "Return-Path: <>\r\n" + MailAbout("Bounce"));
  const std::string mbox =
      site.WriteFile("old", separator + MailAbout("One") + "\n" + separator + MailAbout("Two"));

  const Output first =
      site.Run({"import", site.Path("maildir"), mbox, site.WriteFile("a.pdf", MakePdf("x"))});
  EXPECT_EQ(first.out, "3 imported, 1 already there, 1 refused\n");
  EXPECT_THAT(first.err, HasSubstr("a.pdf: not a mail message"));
  EXPECT_EQ(first.exit.status, 1);
  std::string seen;
  for (const QueueRow& message : site.Messages()) {
    seen += fmt::format("{}: {} {}; ", message.headers.subject, Name(message.state),
                        message.reply.has_value());
  }
  EXPECT_EQ(seen,
            "Seen by the milter: pending true; Bounce: pending false; One: pending true; Two: "
            "pending true; ");
  EXPECT_EQ(site.Do({"import", mbox}), "0 imported, 2 already there, 0 refused\n");
  EXPECT_EQ(Must(site.store().audit().Entries(site.Messages().back().id)).front().event,
            "imported");
}

}  // namespace
}  // namespace mailcell::storage
