#include "base/mail/encoded_words.h"

#include <optional>

#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::mail {
namespace {

constexpr auto kNone = std::string_view::npos;

struct Word {
  std::string_view charset;
  bool base64 = false;
  std::string_view payload;
  std::size_t length = 0;
};

// =?charset?B?payload?=
std::optional<Word> ParseWord(std::string_view text) {
  if (!text.starts_with("=?")) return std::nullopt;
  const std::size_t mark = text.find('?', 2);
  if (mark == kNone || mark + 2 >= text.size() || text[mark + 2] != '?') return std::nullopt;
  const std::string_view charset = text.substr(2, mark - 2);
  const char encoding = ToLower(text[mark + 1]);
  if (charset.find_first_of(" \t") != kNone || (encoding != 'b' && encoding != 'q')) {
    return std::nullopt;
  }
  // Senders leave a ? unencoded, so look past a few, but never far: that would be quadratic.
  const std::size_t start = mark + 3;
  std::size_t end = text.find('?', start);
  for (int strays = 0; end != kNone && !text.substr(end).starts_with("?="); ++strays) {
    end = strays < 3 ? text.find('?', end + 1) : kNone;
  }
  if (end == kNone) return std::nullopt;
  // A language may follow the charset (RFC 2231, 5).
  return Word{charset.substr(0, charset.find('*')), encoding == 'b',
              text.substr(start, end - start), end + 2};
}

std::string BytesOf(const Word& word) {
  return word.base64 ? DecodeBase64(word.payload)
                     : DecodeHexEscapes(ReplaceAll(word.payload, "_", " "), '=');
}

}  // namespace

std::string DecodeWithoutConverters(std::string_view /*charset*/, std::string_view bytes) {
  return Utf8OrWindows1252(bytes);
}

std::size_t EncodedWordLength(std::string_view text) {
  const std::optional<Word> word = ParseWord(text);
  return word ? word->length : 0;
}

std::string DecodeEncodedWords(std::string_view value, const CharsetDecoder& decode) {
  std::string text;
  std::string run;  // The bytes of the words just read.
  std::string_view run_charset;
  std::string plain;  // What has followed them.
  bool after_word = false;
  const auto flush = [&] {
    if (!run.empty()) text += decode(run_charset, run);
    if (!plain.empty()) text += decode("", plain);
    run.clear();
    plain.clear();
  };
  while (!value.empty()) {
    const std::optional<Word> word = ParseWord(value);
    if (!word) {
      plain += value.front();
      value.remove_prefix(1);
      continue;
    }
    // White space between two words is not part of the text (RFC 2047, 6.2).
    if (after_word && Trim(plain).empty()) plain.clear();
    if (!plain.empty() || !EqualsIgnoreCase(word->charset, run_charset)) flush();
    run += BytesOf(*word);
    run_charset = word->charset;
    after_word = true;
    value.remove_prefix(word->length);
  }
  flush();
  return text;
}

std::string EncodeWords(std::string_view text) {
  // Gives words of 64 characters, which fit in 76 columns after a field's name.
  constexpr std::size_t kBytesPerWord = 39;
  const std::string valid = RepairUtf8(text);
  std::string words;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::string_view piece = TruncateUtf8(rest, kBytesPerWord);
    if (!words.empty()) words += ' ';
    words += "=?UTF-8?B?" + EncodeBase64(piece) + "?=";
    rest.remove_prefix(piece.size());
  }
  return words;
}

}  // namespace mailcell::mail
