// Encoded words, transfer encodings, and the repair and escaping that all outside text goes
// through.
#include "base/mail/encoded_words.h"

#include "approval/web/html.h"
#include "base/escape.h"
#include "base/mail/subject.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/utf8.h"
#include "tests/fuzz/target.h"
#include "triage/llm/masking.h"

namespace mailcell::fuzz {
namespace {

void CheckWords(std::string_view input) {
  const std::string decoded = mail::DecodeEncodedWords(input, mail::DecodeWithoutConverters);
  REQUIRE(IsUtf8(decoded));
  REQUIRE(decoded.size() <= 3 * input.size());
  if (!Contains(input, "=?") && IsUtf8(input)) REQUIRE(decoded == input);
  REQUIRE(mail::EncodedWordLength(input) <= input.size());

  const std::string tidy = mail::TidyHeaderText(decoded);
  REQUIRE(IsText(tidy) && tidy.size() <= 2000);
  REQUIRE(mail::TidyHeaderText(tidy) == tidy);

  const std::string encoded = mail::EncodeWords(input);
  REQUIRE(mail::DecodeEncodedWords(encoded, mail::DecodeWithoutConverters) == RepairUtf8(input));
  for (const std::string_view word : Split(encoded, ' ')) {
    REQUIRE(word.size() <= 75 && mail::EncodedWordLength(word) == word.size());
    REQUIRE(IsUtf8(mail::DecodeBase64(word.substr(std::string_view("=?UTF-8?B?").size()))));
  }
}

void CheckTransferEncodings(std::string_view input) {
  REQUIRE(mail::DecodeBase64(mail::EncodeBase64(input)) == input);
  REQUIRE(mail::DecodeBase64(input).size() <= input.size());

  const std::string printable = mail::EncodeQuotedPrintable(input);
  REQUIRE(IsAscii(printable) && IsWireText(printable, 76));
  REQUIRE(!Contains(printable, " \r\n") && !Contains(printable, "\t\r\n"));
  std::string lines;
  for (std::string_view rest = input; !rest.empty();) lines.append(TakeLine(rest)).append("\r\n");
  REQUIRE(mail::DecodeHexEscapes(ReplaceAll(printable, "=\r\n", ""), '=') == lines);
}

void CheckRepair(std::string_view input) {
  const bool valid = IsUtf8(input);
  REQUIRE(IsValidUtf8(input) == valid);
  const std::string repaired = RepairUtf8(input);
  REQUIRE(IsUtf8(repaired) && (repaired == input) == valid);
  const std::string_view half = TruncateUtf8(repaired, input.size() / 2);
  REQUIRE(IsUtf8(half) && half.size() <= input.size() / 2 && half.size() + 3 >= input.size() / 2);
  REQUIRE(IsUtf8(triage::llm::MaskNumbers(repaired)));
  if (const Result<std::string> file = DecodeTextFile(input); file.ok()) {
    REQUIRE(IsUtf8(*file) && !Contains(*file, "\r"));
  }
}

void CheckEscaping(std::string_view input) {
  REQUIRE(IsSafeToShow(ForTerminal(input), "\n\t"));
  REQUIRE(IsSafeToShow(ForTerminalLine(input)));
  REQUIRE(IsText(WithoutControls(input), "\n\t"));
  const std::string markup = approval::web::Html(input).markup();
  REQUIRE(IsSafeToShow(markup, "\n\t") && markup.find_first_of("<>\"'") == std::string::npos);
  const std::string restored = approval::web::WithoutSpelling(ForTerminal(input));
  REQUIRE(ForTerminal(restored) == ForTerminal(input));
}

bool CheckEncodedWords(std::string_view input) {
  CheckWords(input);
  CheckTransferEncodings(input);
  CheckRepair(input);
  CheckEscaping(input);
  return mail::EncodedWordLength(input) > 0;
}

}  // namespace

Target EncodedWordsTarget() {
  using std::string_literals::operator""s;
  return {"encoded_words",
          CheckEncodedWords,
          {"=?UTF-8?B?R3LDvMOfZQ==?= =?utf-8?Q?_aus_K=C3=B6ln?= and plain text",
           "=?utf-8?q?split_=E2=82?=\t=?UTF-8*de?q?=AC_in_two?=",
           "=?iso-8859-1?Q?why?_because=0D=0ABcc:_x@example.org?=",
           "=?koi8-r?b?8NLJ18XU?=\xff\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80",
           "=?x?q?a?= trailing space \n.\n=41 \u202e<U+202E> \x1b[2J <b title='x'> \U000e0041",
           "card 4111 1111 1111 1111 cvv: 123, DE89 3704 0044 0532 0130 00, 078-05-1120",
           "\xff\xfeh\0i\0\r\0\n\0\x3d\xd8\0\xde"s},
          WordsIn("=? ?= ?B? ?q? =?utf-8?q? =?UTF-8?B? == =0A =00 =C3 _ * \r\n \t \xef\xbb\xbf "
                  "\xfe\xff \xc2\x9b \u2066 \U0001f600 <U+ 001B> Re:")};
}

}  // namespace mailcell::fuzz
