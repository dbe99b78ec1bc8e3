// winmail.dat: attributes, property lists, and the compressed RTF that .msg files have too.
#include "base/crypto.h"
#include "ingest/extract/ole/binary.h"
#include "ingest/extract/ole/outlook.h"
#include "tests/fuzz/readers.h"
#include "tests/fuzz/target.h"
#include "tests/unit/ingest/ole_fixtures.h"

namespace mailcell::fuzz {
namespace {

// An attribute that is cut short is damage, and the data of every file is in a part.
void CheckAttributes(std::string_view tnef, const ingest::extract::ole::Mail& mail) {
  std::size_t files = 0;
  for (std::size_t at = 6; at + 9 <= tnef.size();
       at += 11 + ingest::extract::ole::U32(tnef, at + 5)) {
    if (at + 9 + ingest::extract::ole::U32(tnef, at + 5) > tnef.size())
      REQUIRE(!mail.damage.empty());
    if (ingest::extract::ole::U16(tnef, at + 1) == 0x800F) ++files;
  }
  REQUIRE(mail.parts.size() >= files);
}

// Any bytes come back as a file, by either way of attaching them.
void CheckAttachedBytes(const std::string& bytes) {
  const ingest::extract::ole::Mail mail = ingest::extract::ole::ParseTnef(
      MakeTnef(TnefAttribute(2, 0x9002, "") + TnefAttribute(2, 0x800F, bytes) +
               TnefAttribute(2, 0x9002, "") +
               TnefAttribute(2, 0x9005, Le(1, 4) + TnefProperty(0x37010102, bytes))));
  REQUIRE(mail.damage.empty() && mail.parts.size() == 2);
  REQUIRE(mail.parts[0].bytes == bytes && mail.parts[1].bytes == bytes);
}

bool CheckTnef(std::string_view input) {
  CheckAttachedBytes(std::string(input.substr(0, 20)));
  if (!input.starts_with(ingest::extract::ole::kTnefSignature)) return false;
  const ingest::extract::ole::Mail mail = ingest::extract::ole::ParseTnef(input);
  for (const std::string* text :
       {&mail.subject, &mail.from_name, &mail.from_address, &mail.to, &mail.date, &mail.plain}) {
    REQUIRE(IsUtf8(*text));
  }
  std::size_t bytes = mail.compressed_rtf.size();
  for (const ingest::extract::ole::Mail::Part& part : mail.parts) {
    REQUIRE(IsUtf8(part.name) && IsUtf8(part.link));
    bytes += part.bytes.size();
  }
  REQUIRE(bytes <= input.size());
  CheckAttributes(input, mail);

  const Report report = ReadUnderLimits(input);
  const Attachment& entry = report.attachments[0];
  // The bytes may also pass for a file of another type.
  if (entry.type != "application/vnd.ms-tnef" || entry.status != ReadStatus::kRead) return false;
  REQUIRE(mail.damage.empty() && entry.children.size() >= mail.parts.size());
  // Objects in the body come before the files.
  auto child = entry.children.end() - std::ssize(mail.parts);
  for (const ingest::extract::ole::Mail::Part& part : mail.parts)
    REQUIRE((child++)->sha256 == Sha256Hex(part.bytes));
  return true;
}

std::string MessageList(std::size_t count, const std::string& properties) {
  return TnefAttribute(1, 0x9003, Le(count, 4) + properties);
}

}  // namespace

Target TnefTarget() {
  // A reference into the dictionary, literals, a reference into the text, and the end mark.
  const std::string compressed =
      Le(0, 8) + "LZFu" + Le(0, 4) + "\xC1" + Le(0x0900, 2) + " Hi! \x0D\xB2\x0E\x30";
  const std::string plain_rtf = Le(0, 8) + "MELA" + Le(0, 4) + R"({\rtf1 one\par two{\v three}})";
  const std::string named = Le(0x80000003, 4) + Le(0, 16) + Le(1, 4) + Counted("ab") + Le(0, 6);
  const std::string several = Le(0x00011014, 4) + Le(2, 4) + Le(0, 16);
  const std::string new_file = TnefAttribute(2, 0x9002, "-");
  const std::string inner = MakeTnef(TnefAttribute(1, 0x800C, "Deep"));
  std::vector<std::string> words = WordsIn("LZFu MELA SMTP: @ http:// \\\\a\\b <p> {\\rtf1");
  for (const std::uint32_t tag :
       {0x0037001FU, 0x00390040U, 0x0042001EU, 0x0065001EU, 0x007D001EU, 0x0E04001EU, 0x1000001EU,
        0x10090102U, 0x10130102U, 0x1013001FU, 0x3701000DU, 0x37010102U, 0x3707001FU, 0x370D001EU,
        0x3FDE0003U, 0x5D01001EU}) {
    words.push_back(Le(tag, 4));
  }
  for (const std::uint32_t page : {932U, 936U, 1200U, 1251U, 28592U, 50220U, 65000U, 65001U}) {
    words.push_back(TnefAttribute(1, 0x9007, Le(page, 4)));
  }
  words.push_back(new_file);
  return {
      "tnef",
      CheckTnef,
      {MakeTnef(MessageList(3, named + several + TnefProperty(0x10090102, compressed))),
       MakeTnef(TnefAttribute(1, 0x9007, Le(1251, 8)) +
                TnefAttribute(1, 0x8004, "\xD1\xF7\xE5\xF2") +
                TnefAttribute(1, 0x8000, Le(0, 4) + Le(2, 2) + Le(13, 2) + "JoSMTP:j@a.test") +
                TnefAttribute(1, 0x800C, "one\r\nwww.example.org") +
                MessageList(1, TnefProperty(0x10090102, plain_rtf))),
       MakeTnef(MessageList(5, Le(0x00390040, 4) + Le(0x01DC000000000000, 8) + Le(0x3FDE0003, 4) +
                                   Le(65001, 4) + TnefProperty(0x10130102, "<p>one<!-- two -->") +
                                   TnefProperty(0x1000001F, Wide("one\nthree")) +
                                   TnefProperty(0x007D001E, "From: Jo <j@a.test>\r\n"))),
       MakeTnef(TnefAttribute(1, 0x800C, "The password is Lamp2026") + new_file +
                TnefAttribute(2, 0x8010, "A~1.TXT") + TnefAttribute(2, 0x800F, "content") +
                TnefAttribute(2, 0x9005, Le(1, 4) + TnefProperty(0x3707001F, Wide("März.txt")))),
       MakeTnef(new_file +
                TnefAttribute(2, 0x9005, Le(1, 4) + TnefProperty(0x3701000D, Le(0, 16) + inner)) +
                new_file +
                TnefAttribute(2, 0x9005, Le(1, 4) + TnefProperty(0x370D001E, R"(\\a.test\b)")))},
      std::move(words),
      1000};
}

}  // namespace mailcell::fuzz
