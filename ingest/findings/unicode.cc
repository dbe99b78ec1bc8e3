#include <string_view>

#include <unicode/uchar.h>

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"
#include "ingest/findings/text_checks.h"

namespace mailcell::ingest::findings {
namespace {

constexpr char32_t kBlackFlag = 0x1F3F4;

// The byte that `c` can stand for, or -1.
int ByteIn(char32_t c) {
  if (c >= 0xE0000 && c <= 0xE007F) return static_cast<int>(c - 0xE0000);
  if (c >= 0xFE00 && c <= 0xFE0F) return static_cast<int>(c - 0xFE00);
  if (c >= 0xE0100 && c <= 0xE01EF) return static_cast<int>(c - 0xE0100) + 16;
  return -1;
}

// Removes the carriers that `text` begins with, and returns their bytes.
std::string TakeRun(std::string_view& text) {
  std::string bytes;
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const int byte = ByteIn(TakeCodePoint(rest));
    if (byte < 0) break;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace

bool IsInvisible(char32_t c) {
  return c >= 0xAD &&
         u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

char LatinLookAlike(char32_t c) {
  constexpr std::u32string_view kForeign = U"асԁеһіјӏорԛѕԝхуαικνορυ";
  constexpr std::string_view kLatin = "acdehijlopqswxyaikvopu";
  static_assert(kForeign.size() == kLatin.size());
  const std::size_t at = kForeign.find(c);
  return at == std::u32string_view::npos ? '\0' : kLatin[at];
}

std::string TakeSmuggledText(std::string& text) {
  constexpr std::size_t kLongestFlag = 7;
  // How all tags and the selectors of printable bytes begin.
  if (!Contains(text, "\xF3\xA0")) return {};
  std::string kept;
  std::string spelled;
  char32_t last = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view start = rest;
    const std::string run = TakeRun(rest);
    if (run.empty()) last = TakeCodePoint(rest);
    const std::string_view taken = start.substr(0, start.size() - rest.size());
    const bool flag = last == kBlackFlag && run.size() <= kLongestFlag && run.ends_with('\x7F');
    // One selector picks the form of an emoji or an ideograph.
    const bool selector =
        run.size() == 1 && !taken.starts_with("\xF3\xA0\x80") && !taken.starts_with("\xF3\xA0\x81");
    if (run.empty() || flag || selector) {
      kept += taken;
    } else {
      spelled += run;
    }
  }
  text = std::move(kept);
  return WithoutControls(spelled);
}

}  // namespace mailcell::ingest::findings
