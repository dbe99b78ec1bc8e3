#include <utf8proc.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "base/embedded_file.h"
#include "base/text.h"
#include "base/utf8.h"
#include "triage/knowledge/steps.h"

namespace mailcell::triage::knowledge {

std::span<const EmbeddedFile> WordFiles();

namespace {

using Words = std::vector<std::string>;

utf8proc_category_t CategoryOf(char32_t code_point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
}

// Letters, marks, numbers and currency signs.
bool IsWordCharacter(char32_t code_point) {
  const utf8proc_category_t category = CategoryOf(code_point);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) ||
         category == UTF8PROC_CATEGORY_SC;
}

std::string WithPlainSpaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char32_t code_point = TakeCodePoint(text);
    const bool parts =
        code_point < U' ' || code_point == U'—' || CategoryOf(code_point) == UTF8PROC_CATEGORY_ZS;
    AppendUtf8(plain, parts ? U' ' : code_point == U'’' ? U'\'' : code_point);
  }
  return plain;
}

void AddTrimmed(std::string_view piece, Words& tokens) {
  std::size_t begin = piece.size();
  std::size_t end = 0;
  for (std::string_view rest = piece; !rest.empty();) {
    const std::size_t at = piece.size() - rest.size();
    if (!IsWordCharacter(TakeCodePoint(rest))) continue;
    begin = std::min(begin, at);
    end = piece.size() - rest.size();
  }
  if (begin < end) tokens.emplace_back(piece.substr(begin, end - begin));
}

bool IsCompoundOfWords(const std::string& token) {
  return token.find_first_of("-/") != std::string::npos &&
         token.find_first_of("0123456789@.:") == std::string::npos;
}

unsigned BitOf(WordKind kind) { return 1U << static_cast<unsigned>(kind); }

struct Lexicon {
  std::unordered_map<std::string, unsigned> kinds;
  std::map<std::string, Words> synonyms;

  void Add(std::string_view text, unsigned bits) {
    for (const std::string_view line : Split(text, '\n')) {
      if (line.starts_with('#')) continue;
      for (const std::string_view word : Split(line, ' ')) kinds[ToLower(word)] |= bits;
    }
  }

  void AddSynonyms(std::string_view text) {
    for (const std::string_view line : Split(text, '\n')) {
      if (line.starts_with('#')) continue;
      const std::vector<std::string_view> group = Split(line, ' ');
      const Words words(group.begin(), group.end());
      for (const std::string& word : words) synonyms[word] = words;
    }
  }
};

Lexicon ReadLexicon() {
  const std::map<std::string_view, WordKind> lists{{"filler.txt", WordKind::kFiller},
                                                   {"broad.txt", WordKind::kBroad},
                                                   {"countries.txt", WordKind::kCountry}};
  Lexicon lexicon;
  for (const EmbeddedFile& file : WordFiles()) {
    if (file.name == "synonyms.txt") {
      lexicon.AddSynonyms(file.text);
    } else {
      lexicon.Add(file.text, BitOf(lists.at(file.name)));
    }
  }
  return lexicon;
}

const Lexicon& TheLexicon() {
  static const Lexicon lexicon = ReadLexicon();
  return lexicon;
}

}  // namespace

std::vector<std::string> TokensOf(std::string_view text) {
  const std::string plain = WithPlainSpaces(text);
  Words tokens;
  for (const std::string_view piece : Split(plain, ' ')) {
    Words whole;
    AddTrimmed(piece, whole);
    if (whole.empty()) continue;
    if (!IsCompoundOfWords(whole.front())) {
      tokens.push_back(std::move(whole.front()));
      continue;
    }
    const std::string parts = ReplaceAll(piece, "/", "-");
    for (const std::string_view part : Split(parts, '-')) AddTrimmed(part, tokens);
  }
  return tokens;
}

bool Is(WordKind kind, std::string_view word) {
  const auto& kinds = TheLexicon().kinds;
  const auto found = kinds.find(std::string(word));
  return found != kinds.end() && (found->second & BitOf(kind)) != 0;
}

std::vector<std::string> SynonymsOf(const std::string& word) {
  const auto& synonyms = TheLexicon().synonyms;
  const auto found = synonyms.find(word);
  return found == synonyms.end() ? Words{word} : found->second;
}

}  // namespace mailcell::triage::knowledge
