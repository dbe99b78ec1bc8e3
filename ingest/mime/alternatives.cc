#include <string_view>
#include <unordered_set>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/extraction.h"
#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {
namespace {

// Calls `visit` for each run of ASCII letters and digits, and for each other letter by itself,
// since Chinese and Japanese have no spaces.
template <typename Visit>
void ForEachWord(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t first = TakeCodePoint(text);
    if (first < 0x80 && !IsAlnum(before.front())) continue;
    while (first < 0x80 && !text.empty() && IsAlnum(text.front())) text.remove_prefix(1);
    visit(before.substr(0, before.size() - text.size()));
  }
}

}  // namespace

std::string MergeAlternatives(const std::vector<std::string>& versions) {
  // Honest versions differ in a few words, such as the numbers of a list.
  constexpr std::size_t kWordsPerNewWord = 4;
  // Comparing takes many times the memory of the text, so huge versions are all kept.
  constexpr std::size_t kMaxComparedBytes = 1 << 20;
  std::string text;
  std::unordered_set<std::string> known;
  for (const std::string& version : versions) {
    if (text.size() + version.size() > kMaxComparedBytes) {
      extract::AppendParagraph(text, version);
      continue;
    }
    const std::string lower = ToLower(version);
    std::size_t words = 0;
    std::size_t new_words = 0;
    ForEachWord(lower, [&](std::string_view word) {
      ++words;
      if (!known.contains(std::string(word))) ++new_words;
    });
    if (!text.empty() && new_words * kWordsPerNewWord <= words) continue;
    extract::AppendParagraph(text, version);
    ForEachWord(lower, [&](std::string_view word) { known.emplace(word); });
  }
  return text;
}

}  // namespace mailcell::ingest::mime
