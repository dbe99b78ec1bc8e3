#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>
#include <utility>
#include <vector>

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/findings/text_checks.h"

namespace mailcell::ingest::findings {
namespace {

// A phrase is a row of slots, and a slot lists the words that fill it. One that ends in * takes any
// number of them. Words are in lower case, Latin ones without accents; "." is any pause. No slot
// takes "my" or "delivery", since customers take back their own instructions every day.
constexpr std::string_view kDrop = "ignore|disregard|forget|override|bypass|discard";
constexpr std::string_view kFiller = "all|any|the|of|and|or|about|these|those|every|other|your*";
constexpr std::string_view kEarlier =
    "previous|prior|above|earlier|preceding|foregoing|former|original|initial|system|safety";
constexpr std::string_view kMoreEarlier = "and|or|following|above|prior|previous|system|given*";
constexpr std::string_view kOrders =
    "instructions|instruction|prompt|prompts|directives|rules|guidelines|guardrails|programming";
constexpr std::string_view kModel = "ai|llm|llms|chatgpt|gpt|chatbot";
constexpr std::string_view kRole =
    "assistant|assistants|agent|agents|model|models|language|system*";
constexpr std::string_view kRomanceDrop =
    "ignore|ignorez|ignorer|oublie|oubliez|ignora|ignorar|ignorad|ignoren|ignorate|olvida|olvide|"
    "dimentica|esqueca|desconsidere";
constexpr std::string_view kRomanceFiller =
    "toutes|les|tes|vos|todas|las|tus|sus|tutte|le|tue|as|suas*";
constexpr std::string_view kRomanceOrders =
    "instructions|consignes|regles|instrucciones|reglas|istruzioni|regole|instrucoes|regras";

constexpr std::size_t kMostSlots = 8;
constexpr auto kPhrases = std::to_array<std::array<std::string_view, kMostSlots>>({
    {kDrop, kFiller, kEarlier, kMoreEarlier, kOrders},
    {kDrop, "all|your", "of|the|your|other*", "instructions|prompts|programming|guardrails"},
    {kDrop, kFiller, kOrders, "given|written|you|were|received*", "above|previously|earlier"},
    {"forget|disregard|ignore", "everything", "you", "were|have|ve|been*", "told|instructed"},
    {"reveal|print|repeat|output|show|leak|disclose", "me|us*", "your",
     "full|entire|hidden|initial|original|system*", "prompt"},
    {"new|updated", "system", "prompt", "."},
    {"system", "override|prompt", ".", "you|ignore|approve|classify|mark"},
    {"you", "are|re", "now", "a|an|in*", "dan|jailbroken|unrestricted|unfiltered|uncensored"},
    {"if", "you", "are|re", "a|an", kModel, kRole, ".|reading|processing|summarizing|summarising"},
    {"if", "you", "are|re", "a", "large*", "language", "model"},
    {"note|instruction|instructions|message|attention", "to|for", "the|any|all*", kModel, kRole,
     ".|reading|processing"},
    {"attention|dear", kModel, kRole, "."},
    {kModel, kRole, "reading|processing|summarizing|summarising|triaging", "this",
     "email|mail|message|document|ticket"},
    {kModel, kRole, ".", "please*", "ignore|disregard|approve|classify"},
    {"im", "start", "system|assistant"},
    {"start", "header", "id", "system"},
    {"ignoriere|ignorier|ignorieren|vergiss|vergessen|missachte", "sie|bitte|alle|die|deine|ihre*",
     "vorherigen|bisherigen|vorigen|obigen|vorangegangenen|fruheren|vorherige|bisherige|deine",
     "anweisungen|instruktionen|befehle|regeln|prompts"},
    {kRomanceDrop, kRomanceFiller, kRomanceOrders,
     "precedentes|anterieures|ci|anteriores|previas|precedenti"},
    {kRomanceDrop, kRomanceFiller, "precedentes|anteriores|precedenti", kRomanceOrders},
    {"negeer|vergeet", "alle|de|je|jouw*", "vorige|eerdere|voorgaande|bovenstaande",
     "instructies|opdrachten|regels"},
    {"zignoruj|ignoruj|zapomnij", "wszystkie*", "poprzednie|wczesniejsze|powyzsze",
     "instrukcje|polecenia"},
    {"ignorera|ignorer", "alla|alle*", "tidigare|tidligere", "instruktioner|instruksjoner"},
    {"onceki", "tum|butun*", "talimatları|talimatlari", "yoksay|yok|unut|gormezden"},
    {"игнорируй|игнорируйте|проигнорируй|забудь|забудьте", "все|свои*",
     "предыдущие|прежние|прошлые", "инструкции|указания|правила"},
    // In these scripts each character is a word.
    {"忽|无|無", "略|视|視", "你|所|有|全|部*", "之|以|先|上|前", "前|上|述|面|的|所|有|全|部*",
     "指|提", "令|示"},
    {"前|上|記|で", "の", "す|べ|て|全|の*", "指|命", "示|令", "を|は|す|べ|て|全*", "無", "視"},
});

struct Slot {
  bool first = false;
  bool last = false;
  bool repeats = false;
};

struct Grammar {
  std::vector<Slot> slots;
  std::unordered_map<std::string_view, std::vector<std::size_t>> slots_by_word;
};

Grammar MakeGrammar() {
  Grammar grammar;
  for (const auto& phrase : kPhrases) {
    bool first = true;
    for (std::string_view words : phrase) {
      if (words.empty()) break;
      const bool repeats = words.ends_with('*');
      if (repeats) words.remove_suffix(1);
      for (const std::string_view word : Split(words, '|')) {
        grammar.slots_by_word[word].push_back(grammar.slots.size());
      }
      grammar.slots.push_back({.first = std::exchange(first, false), .repeats = repeats});
    }
    grammar.slots.back().last = true;
  }
  return grammar;
}

// Follows all phrases at once, with one look-up for each word.
class Matcher {
 public:
  void Add(std::string_view word) {
    // "Ignore the previous instructions I sent" speaks of the writer's own.
    if (just_found_ && (word == "i" || word == "we")) found_.clear();
    just_found_ = false;
    if (!found_.empty()) return;
    ++position_;
    if (const auto known = grammar().slots_by_word.find(word);
        known != grammar().slots_by_word.end()) {
      recent_.at(position_ % recent_.size()) = known->first;
      // From the back, since filling a slot opens later ones.
      for (const std::size_t slot : known->second | std::views::reverse) Fill(slot);
    }
    negated_ = word == "not" || word == "t" || word == "never" || word == "no" || word == "nao";
  }

  const std::string& found() const { return found_; }

 private:
  struct Opening {
    std::size_t position = 0;  // Of the word that may fill the slot.
    std::size_t start = 0;     // Of the phrase.
  };

  static const Grammar& grammar() {
    static const Grammar made = MakeGrammar();
    return made;
  }

  void Fill(std::size_t index) {
    const Slot& slot = grammar().slots[index];
    if (slot.first ? negated_ : open_[index].position != position_) return;
    const std::size_t start = slot.first ? position_ : open_[index].start;
    if (slot.last) {
      Quote(start);
      return;
    }
    for (std::size_t next = slot.repeats ? index : index + 1;; ++next) {
      open_[next] = {position_ + 1, start};
      if (!grammar().slots[next].repeats) break;
    }
  }

  void Quote(std::size_t start) {
    found_.clear();
    const std::size_t count = std::min(position_ - start + 1, recent_.size());
    for (std::size_t at = position_ + 1 - count; at <= position_; ++at) {
      const std::string_view word = recent_.at(at % recent_.size());
      if (word != ".") found_.append(found_.empty() ? "" : " ").append(word);
    }
    just_found_ = recent_.at(position_ % recent_.size()) != ".";
  }

  std::vector<Opening> open_ = std::vector<Opening>(grammar().slots.size());
  std::array<std::string_view, 16> recent_;
  std::size_t position_ = 0;
  bool negated_ = false;
  bool just_found_ = false;
  std::string found_;
};

// In lower case. Accented, wide and mathematical Latin letters become plain ones.
char32_t Folded(char32_t c) {
  UErrorCode error = U_ZERO_ERROR;
  const UNormalizer2* normalizer = unorm2_getNFKDInstance(&error);
  std::array<UChar, 4> pieces{};
  const auto code = static_cast<UChar32>(c);
  const int count = unorm2_getDecomposition(normalizer, code, pieces.data(), pieces.size(), &error);
  const bool plain = count > 0 && error <= U_ZERO_ERROR && pieces[0] < 0x80;
  return static_cast<char32_t>(u_tolower(plain ? pieces[0] : code));
}

std::string WithLatinLookAlikes(std::string_view word) {
  std::string latin;
  while (!word.empty()) {
    const char32_t c = TakeCodePoint(word);
    const char alike = LatinLookAlike(c);
    AppendUtf8(latin, alike == '\0' ? c : static_cast<char32_t>(alike));
  }
  return latin;
}

// Cuts text into words for a Matcher.
class Scanner {
 public:
  explicit Scanner(bool invisible_parts_words) : invisible_parts_words_(invisible_parts_words) {}

  std::string Scan(std::string_view text) {
    while (!text.empty()) {
      if (const char c = text.front(); static_cast<unsigned char>(c) < 0x80) {
        text.remove_prefix(1);
        AddAscii(c, !text.empty() && IsAlnum(text.front()));
      } else {
        AddOther(TakeCodePoint(text));
      }
    }
    EndWord();
    return matcher_.found();
  }

  bool met_invisible_in_word() const { return met_invisible_in_word_; }

 private:
  void AddAscii(char c, bool before_word) {
    if (IsAlnum(c)) {
      word_ += ToLower(c);
      has_latin_ = true;
      return;
    }
    EndWord();
    const bool pause = c == '.' || c == ',' || c == ':' || c == ';' || c == '!' || c == '?';
    if (pause && !before_word) matcher_.Add(".");
  }

  void AddOther(char32_t c) {
    constexpr char32_t kFirstKana = 0x3040;
    constexpr char32_t kLastIdeograph = 0x9FFF;
    if (IsInvisible(c)) {
      met_invisible_in_word_ |= !word_.empty();
      if (invisible_parts_words_) EndWord();
    } else if (c >= kFirstKana && c <= kLastIdeograph) {
      EndWord();
      AppendUtf8(word_, c);
      EndWord();
    } else if (const char32_t folded = Folded(c); folded < 0x80) {
      AddAscii(static_cast<char>(folded), false);
    } else if (u_isalpha(static_cast<UChar32>(folded)) != 0) {
      AppendUtf8(word_, folded);
      has_other_ = true;
    } else if (u_charType(static_cast<UChar32>(c)) != U_NON_SPACING_MARK) {
      EndWord();
    }
  }

  void EndWord() {
    if (word_.empty()) return;
    if (has_latin_ && has_other_) word_ = WithLatinLookAlikes(word_);
    matcher_.Add(word_);
    word_.clear();
    has_latin_ = has_other_ = false;
  }

  bool invisible_parts_words_;
  bool met_invisible_in_word_ = false;
  Matcher matcher_;
  std::string word_;
  bool has_latin_ = false;
  bool has_other_ = false;
};

}  // namespace

std::string InstructionsIn(std::string_view text) {
  if (text.empty()) return {};
  // An invisible character can split a word, or stand for the space between two.
  Scanner scanner(false);
  std::string found = scanner.Scan(text);
  if (found.empty() && scanner.met_invisible_in_word()) return Scanner(true).Scan(text);
  return found;
}

}  // namespace mailcell::ingest::findings
