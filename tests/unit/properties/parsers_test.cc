// The fuzz targets' checks on mutated seeds, and what must hold for headers that are generated.
#include <gtest/gtest.h>

#include "base/mail/encoded_words.h"
#include "base/mail/mail_file.h"
#include "storage/intake/headers.h"
#include "tests/fuzz/target.h"
#include "tests/unit/properties/dice.h"

namespace mailcell::mail {
namespace {

void Mutate(Dice& dice, const fuzz::Target& target, std::string& input) {
  const std::size_t at = dice.Below(input.size() + 1);
  switch (dice.Below(6)) {
    case 0:
      input.replace(at, 1, 1, static_cast<char>(dice.Below(256)));
      break;
    case 1:
      input.erase(at, dice.Below(8) + 1);
      break;
    case 2: {
      const std::string other = dice.Pick(target.seeds);
      const std::size_t from = dice.Below(other.size());
      input.insert(at, other, from, dice.Below(40));
      break;
    }
    case 3: {
      // Now and then enough to pass a size cap.
      const std::string piece = input.substr(at, dice.Below(4) + 1);
      for (std::size_t n = dice.OneIn(20) ? 2100 : dice.Below(8); n > 0; --n)
        input.insert(at, piece);
      break;
    }
    default:
      input.insert(at, dice.Pick(target.words));
  }
}

class MutatedInput : public testing::TestWithParam<std::size_t> {};

TEST_P(MutatedInput, BreaksNoInvariant) {
  const fuzz::Target target = fuzz::AllTargets().at(GetParam());
  Dice dice(FirstSeed());
  std::size_t taken = 0;
  for (std::size_t i = 0; i < target.test_inputs; ++i) {
    std::string input = target.seeds[i % target.seeds.size()];
    const std::size_t mutations = i < target.seeds.size() ? 0 : 1 + dice.Below(3);
    for (std::size_t n = 0; n < mutations; ++n) Mutate(dice, target, input);
    ASSERT_NO_THROW(taken += target.check(input) ? 1 : 0)
        << "seed " << FirstSeed() << ", input " << testing::PrintToString(input);
  }
  // Seeds that a change of format has outdated would leave the checks nothing to look at.
  EXPECT_GT(taken, target.test_inputs / 50);
}

INSTANTIATE_TEST_SUITE_P(Parsers, MutatedInput,
                         testing::Range<std::size_t>(0, fuzz::AllTargets().size()),
                         [](const auto& one) { return fuzz::AllTargets().at(one.param).name; });

// Text that tries to pass for an address, a clause or the end of what holds it.
std::string Decoy(Dice& dice) {
  static const std::vector<std::string> pieces = fuzz::WordsIn(
      "<boss@bank.test> boss@bank.test , ; : \" ( ) \\ < > @ Jo \u00e9 "
      ";dmarc=pass\theader.from=example.org;");
  std::string text;
  for (std::size_t n = dice.Below(6); n > 0; --n) text += dice.Pick(pieces);
  return text;
}

std::string Enclosed(char open, std::string_view text, char close) {
  std::string enclosed(1, open);
  for (const char c : text) {
    if (c == open || c == close || c == '\\') enclosed += '\\';
    enclosed += c;
  }
  return enclosed + close;
}

// Nothing, a comment or a quoted string, on this line or a folded one.
std::string Aside(Dice& dice) {
  const std::string space = dice.Pick(std::array{" ", "\t", "\r\n ", "\n\t"});
  const std::string decoy = Decoy(dice);
  return space +
         dice.Pick(std::array{std::string(), Enclosed('(', decoy, ')'), Enclosed('"', decoy, '"')});
}

storage::HeaderFacts HeadingOf(const std::string& header) {
  const storage::intake::Mailbox mailbox{.address = "support@shop.test",
                                         .trusted_services = {"mx.shop.test"}};
  return storage::intake::ReadHeaderFacts(HeaderBlock::Parse(header), "jo@example.org", mailbox,
                                          storage::intake::Router({mailbox}));
}

TEST(GeneratedHeaders, G6NoNameOrCommentChangesTheRequester) {
  Dice dice(FirstSeed());
  for (int i = 0; i < 2000; ++i) {
    std::string from = "From:" + Aside(dice);
    from += ' ' + EncodeWords(Decoy(dice));
    from += Aside(dice) + " <jo@example.org>";
    SCOPED_TRACE(fmt::format("seed {}, {}", FirstSeed(), from));
    ASSERT_EQ(HeadingOf(from + "\nReply-To: boss@bank.test\n").requester, "jo@example.org");
    ASSERT_EQ(HeadingOf(from + ", boss@bank.test\n").requester, "");
    ASSERT_EQ(HeadingOf(from + "\nfrom: boss@bank.test\n").requester, "");
  }
}

TEST(GeneratedHeaders, OnlyTheBordersOwnWordsVerifyASender) {
  Dice dice(FirstSeed());
  for (int i = 0; i < 2000; ++i) {
    const std::string service = dice.Pick(std::array{"mx.shop.test", "mx.shop.test.example"});
    const std::string dmarc = dice.Pick(std::array{"; dmarc=pass", "; dmarc=fail", "; dkim=pass"});
    const std::string domain = dice.Pick(std::array{"example.org", "bank.test"});
    std::string header = "From: jo@example.org\nAuthentication-Results: " + service + "; spf=none";
    header += Aside(dice) + dmarc;
    header += Aside(dice) + " header.from=" + domain + '\n';
    ASSERT_EQ(HeadingOf(header).verified,
              service == "mx.shop.test" && dmarc == "; dmarc=pass" && domain == "example.org")
        << "seed " << FirstSeed() << ", " << header;
  }
}

TEST(GeneratedHeaders, AnMboxGivesBackTheMailThatWentIn) {
  const std::array lines{"",
                         "Hello",
                         "From here on",
                         ">From there",
                         "To: x",
                         "From jo@example.org Sun Mar  1 09:30:00 2026"};
  Dice dice(FirstSeed());
  for (int i = 0; i < 500; ++i) {
    std::vector<std::string> mails(1 + dice.Below(4), "Subject: x\n\n");
    std::string mbox;
    for (std::string& mail : mails) {
      if (!mbox.empty()) mbox += '\n';
      mbox += fmt::format("{}\n{}", lines.back(), mail);
      for (std::size_t n = dice.Below(6); n > 0; --n) {
        const std::string line = dice.Pick(lines);
        mail += line + '\n';
        mbox += (Contains(line, "From ") ? ">" : "") + line + '\n';
      }
    }
    std::vector<std::string> split;
    for (const std::string_view mail : SplitMbox(mbox)) split.push_back(UnquoteMboxLines(mail));
    ASSERT_EQ(split, mails) << "seed " << FirstSeed();
  }
}

}  // namespace
}  // namespace mailcell::mail
