#include <algorithm>

#include "base/text.h"
#include "base/word_list.h"
#include "triage/knowledge/steps.h"

namespace mailcell::triage::knowledge {
namespace {

constexpr std::size_t kMinWords = 4;
constexpr std::size_t kMaxWords = 60;

constexpr std::string_view kCourtesies =
    "thank thanks sorry apologies apologise apologize glad hope hesitate welcome enjoy regards";
constexpr std::string_view kConditions =
    "if once when whenever unless after before until always usually normally generally every any "
    "all";
constexpr std::string_view kOwnThings =
    "account address bank basket browser card cart choice confirmation country details door email "
    "inbox invoice item items money name order orders own package parcel password payment phone "
    "profile purchase receipt refund return settings size spam statement subscription tracking";
constexpr std::string_view kPastVerbs =
    "been bought gave given got left lost made paid put sent took went";
constexpr std::string_view kNumbers =
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million dot third fourth fifth sixth seventh eighth ninth tenth";
constexpr std::string_view kPeriods = "minutes hours days weeks months years working business";
constexpr std::string_view kDays =
    "monday tuesday wednesday thursday friday saturday sunday january february march april june "
    "july august september october november december";

std::string_view At(const Sentence& sentence, std::size_t index) {
  return index < sentence.words.size() ? std::string_view(sentence.words[index]) : "";
}

bool HasAny(const Sentence& sentence, std::string_view list) {
  return std::ranges::any_of(Split(list, ' '), [&](std::string_view word) {
    return std::ranges::count(sentence.words, word) > 0;
  });
}

bool IsOrdinary(std::string_view word) {
  if (const std::size_t mark = word.find('\''); mark != std::string_view::npos) {
    return Is(WordKind::kFiller, word) ||
           IsListed(word, "we'll you'll it'll they're we'd you'd shouldn't") ||
           (word.substr(mark) == "'s" && Is(WordKind::kEveryday, word.substr(0, mark)));
  }
  return word == "a" || Is(WordKind::kDictionary, word);
}

bool IsPublic(std::string_view word) {
  return Is(WordKind::kPublic, word) || Is(WordKind::kCountry, word);
}

bool IsPersonal(std::string_view word) {
  if (word.ends_with("'s")) word.remove_suffix(2);
  return Is(WordKind::kPersonal, word) ||
         (word.size() > 3 && word.ends_with('s') &&
          Is(WordKind::kPersonal, word.substr(0, word.size() - 1)));
}

bool IsPastVerb(std::string_view word) {
  return (word.ends_with("ed") && !word.ends_with("eed")) || IsListed(word, kPastVerbs);
}

// Whether the words from `i` on tell of a case. `conditional` is whether the sentence makes a rule
// of it, as in "Once your parcel has left, we will write to you."
bool TellsOfACase(const Sentence& sentence, std::size_t i, bool conditional) {
  const std::string_view word = At(sentence, i);
  const std::string_view next = At(sentence, i + 1);
  const std::string_view third = At(sentence, i + 2);
  if (word == "password" && IsListed(next, "is to")) return true;
  if (word == "your" && !IsListed(next, kOwnThings)) return true;
  if (word == "you" && IsListed(At(sentence, i - 1), "as since because that")) return true;
  if (IsListed(word, "this last next") &&
      IsListed(next, "time once case morning afternoon week month")) {
    return true;
  }
  if (IsListed(word, "we you they it") && IsPastVerb(next)) return true;
  if (IsListed(At(sentence, i - 1), "if once when whenever unless after before until"))
    return false;
  if (word == "your") return i == 0 || IsListed(third, "is are has have will should shows");
  if (word == "you") return IsListed(next, "are live owe") || (next == "have" && third != "to");
  if (conditional) return false;
  return IsListed(word, "we'll we've") || (word == "we" && next == "will") ||
         (IsListed(word, "has have") && (IsPastVerb(next) || IsPastVerb(third))) ||
         (word == "we're" && next.ends_with("ing")) ||
         (word == "we" && next == "are" && third.ends_with("ing"));
}

bool IsName(const Sentence& sentence, std::size_t i) {
  if (i >= sentence.tokens.size() || !HasCapital(sentence.tokens[i])) return false;
  const std::string& word = sentence.words[i];
  if (IsPublic(word) || sentence.tokens[i] == "US") return false;
  if (IsListed(word, "new south united north northern") &&
      (IsPublic(At(sentence, i + 1)) || At(sentence, i + 1) == "states")) {
    return false;
  }
  if (word == "states") return At(sentence, i - 1) != "united";
  return i > 0 || HasCapital(sentence.tokens[i].substr(1)) ||
         (Is(WordKind::kName, word) && !Is(WordKind::kFiller, word));
}

// "Two weeks" and "three to five days" are periods.
bool IsNumber(const Sentence& sentence, std::size_t i) {
  const std::string_view word = At(sentence, i);
  if (std::ranges::any_of(word, IsDigit)) return true;
  const std::size_t unit = IsListed(At(sentence, i + 1), "to or") ? i + 3 : i + 1;
  return IsListed(word, kNumbers) && !IsListed(At(sentence, unit), kPeriods);
}

std::string PairAt(const Sentence& sentence, std::size_t i) {
  return sentence.tokens[i] + ' ' + sentence.tokens[i + 1];
}

}  // namespace

Sentence::Sentence(std::string written) : text(std::move(written)), tokens(TokensOf(text)) {
  for (const std::string& token : tokens) words.push_back(ToLower(token));
}

bool IsCourtesy(const Sentence& sentence) {
  const std::string words = Join(sentence.words, " ");
  return HasAny(sentence, kCourtesies) ||
         std::ranges::any_of(Split("us know|anything else|questions|reply to this|back to you|"
                                   "good question|great question|nice day|great day|look forward",
                                   '|'),
                             [&](std::string_view phrase) { return Contains(words, phrase); });
}

bool IsGeneral(const Sentence& sentence) {
  const std::vector<std::string>& words = sentence.words;
  if (words.size() < kMinWords || words.size() > kMaxWords || sentence.text.ends_with(':') ||
      sentence.text.find_first_of("?\"") != std::string::npos || Contains(sentence.text, "“")) {
    return false;
  }
  // These rules would not see what a sentence in another language tells.
  const bool is_english = 3 * std::ranges::count_if(words, IsOrdinary) >= 2 * std::ssize(words);
  if (!is_english || std::ranges::any_of(words, IsPersonal)) return false;
  const bool conditional = HasAny(sentence, kConditions);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (TellsOfACase(sentence, i, conditional)) return false;
  }
  return true;
}

bool RefersBack(const Sentence& sentence) {
  return IsListed(At(sentence, 0),
                  "it it's that that's this they these those then so otherwise both");
}

std::vector<std::string> ParticularsOf(const Sentence& sentence) {
  std::vector<std::string> particulars;
  const std::size_t count = sentence.words.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::string& word = sentence.words[i];
    const bool is_bare_number =
        IsNumber(sentence, i) && (std::ranges::all_of(word, IsDigit) || IsOrdinary(word));
    if (is_bare_number && count > 1) {
      particulars.push_back(PairAt(sentence, std::min(i, count - 2)));
    } else if (IsName(sentence, i)) {
      particulars.push_back(IsName(sentence, i + 1) ? PairAt(sentence, i) : sentence.tokens[i]);
    } else if (IsNumber(sentence, i) || IsListed(word, kDays) ||
               !(IsOrdinary(word) || IsPublic(word))) {
      particulars.push_back(word);
    }
  }
  return particulars;
}

std::vector<std::string> MentionsOf(const Sentence& sentence) {
  std::vector<std::string> mentions = sentence.tokens;
  mentions.insert(mentions.end(), sentence.words.begin(), sentence.words.end());
  for (std::size_t i = 0; i + 1 < sentence.tokens.size(); ++i)
    mentions.push_back(PairAt(sentence, i));
  return mentions;
}

}  // namespace mailcell::triage::knowledge
