#pragma once

#include <string>
#include <string_view>

namespace mailcell::ingest::extract {

// Sets words and breaks as plain text. A gap is written only once a word follows it, so the empty
// cells and blocks that mail layouts are made of leave no trace.
class TextLayout {
 public:
  // Of two gaps with no word between them, the wider stays.
  enum class Gap { kNone, kSpace, kCell, kLine, kParagraph };

  void Separate(Gap gap);
  // Two in a row leave an empty line.
  void BreakLine();
  // White space collapses.
  void AddWords(std::string_view words);
  void AddPreformatted(std::string_view lines);
  // Goes before the next word, as a list's bullet does.
  void SetMarker(std::string marker) { marker_ = std::move(marker); }
  // Lines of a quotation begin with "> ", as in plain mail.
  void ChangeQuoteLevel(int change) { quote_level_ += change; }

  const std::string& text() const { return text_; }

 private:
  void Add(std::string_view word);

  std::string text_;
  Gap gap_ = Gap::kNone;
  std::string marker_;
  int quote_level_ = 0;
};

}  // namespace mailcell::ingest::extract
