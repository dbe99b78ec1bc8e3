#include "ingest/extract/text_layout.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace mailcell::ingest::extract {

void TextLayout::Separate(Gap gap) { gap_ = std::max(gap_, gap); }

void TextLayout::BreakLine() { gap_ = gap_ >= Gap::kLine ? Gap::kParagraph : Gap::kLine; }

void TextLayout::AddWords(std::string_view words) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  const std::string spaced = ReplaceAll(words, kNoBreakSpace, " ");
  if (spaced.empty()) return;
  if (IsSpace(spaced.front())) Separate(Gap::kSpace);
  Add(CollapseSpace(spaced));
  if (IsSpace(spaced.back())) Separate(Gap::kSpace);
}

void TextLayout::AddPreformatted(std::string_view lines) {
  while (!lines.empty()) {
    const bool ends = Contains(lines, "\n");
    Add(TakeLine(lines));
    if (ends) BreakLine();
  }
}

void TextLayout::Add(std::string_view word) {
  constexpr auto kGaps = std::to_array<std::string_view>({"", " ", "\t", "\n", "\n\n"});
  constexpr int kMaxQuoteMarks = 8;
  if (word.empty()) return;
  const bool starts_line = text_.empty() || gap_ >= Gap::kLine;
  if (!text_.empty()) text_ += kGaps.at(static_cast<std::size_t>(gap_));
  if (starts_line && quote_level_ > 0) {
    text_.append(static_cast<std::size_t>(std::min(quote_level_, kMaxQuoteMarks)), '>');
    text_ += ' ';
  }
  text_ += marker_;
  text_ += word;
  marker_.clear();
  gap_ = Gap::kNone;
}

}  // namespace mailcell::ingest::extract
