#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "base/sentences.h"
#include "base/text.h"
#include "base/utf8.h"
#include "base/word_list.h"
#include "triage/knowledge/steps.h"

namespace mailcell::triage::knowledge {
namespace {

// What was written to so many customers is nobody's secret.
constexpr std::size_t kManyCustomers = 3;
constexpr std::size_t kMaxReadBytes = 4000;
constexpr std::size_t kMaxAnswerBytes = 800;
constexpr std::size_t kMaxHintBytes = 600;
constexpr std::size_t kMaxCourtesyWords = 5;

constexpr std::string_view kGreetings = "hi hello hey hiya dear greetings morning";
constexpr std::string_view kClosings =
    "regards best sincerely cheers thanks thank wishes warmly yours";

// An answer between its greeting and its sign-off.
struct Letter {
  const storage::PastAnswer* answer = nullptr;
  std::vector<Sentence> sentences;
  std::set<std::string> names;  // The words of the customer's name, address and greeting.
};

std::string_view DomainOf(std::string_view address) {
  return address.substr(address.rfind('@') + 1);
}

// ann+1@ and ann+2@ are one customer.
std::string CustomerOf(std::string_view address) {
  return fmt::format("{}@{}", address.substr(0, address.find_first_of("+@")), DomainOf(address));
}

void AddNames(std::string text, std::set<std::string>& names) {
  std::ranges::replace_if(
      text,
      [](char c) {
        return IsDigit(c) || Contains("._+", {&c, 1});
      },
      ' ');
  for (const std::string& word : TokensOf(ToLower(text))) {
    if (!Is(WordKind::kFiller, word)) names.insert(word);
  }
}

// Removes "Hi Ann," from the front of `text`, and returns it.
std::string_view TakeGreeting(std::string_view& text) {
  const std::size_t end = std::min({text.find_first_of(",!:\n"), text.find(" - "), text.size()});
  const std::string_view greeting = text.substr(0, end);
  const std::vector<std::string> words = TokensOf(ToLower(greeting));
  if (words.empty() || words.size() > kMaxCourtesyWords) return {};
  const bool greets = IsListed(words[0], kGreetings) || (words[0] == "good" && words.size() > 1);
  const bool is_own_line = text.substr(end).starts_with(",\n");
  if (!greets && !is_own_line) return {};
  text.remove_prefix(std::min(text.find_first_not_of(",!:- \n", end), text.size()));
  return greeting;
}

bool IsSignOff(std::string_view line) {
  const std::vector<std::string> words = TokensOf(ToLower(line));
  return line == "--" || (words.size() <= kMaxCourtesyWords && !line.ends_with('.') &&
                          std::ranges::any_of(words, [](const std::string& word) {
                            return IsListed(word, kClosings);
                          }));
}

Letter LetterOf(const storage::PastAnswer& answer) {
  Letter letter{.answer = &answer};
  std::string_view text = Trim(TruncateUtf8(answer.answer, kMaxReadBytes));
  AddNames(fmt::format("{} {} {}", TakeGreeting(text), answer.correspondent_name,
                       answer.correspondent.substr(0, answer.correspondent.find('@'))),
           letter.names);
  std::string body;
  while (!text.empty()) {
    const std::string_view line = Trim(TakeLine(text));
    if (!body.empty() && IsSignOff(line)) break;
    body.append(line.starts_with('>') ? "" : line) += '\n';
  }
  for (std::string& sentence : SentencesOf(body))
    letter.sentences.emplace_back(std::move(sentence));
  return letter;
}

// Mail to a colleague, and mail that is passed on, is not written for a customer's eyes.
bool IsToACustomer(const storage::PastAnswer& answer, std::string_view mailbox) {
  return DomainOf(answer.correspondent) != DomainOf(mailbox) &&
         !StartsWithIgnoreCase(answer.subject, "fw:") &&
         !StartsWithIgnoreCase(answer.subject, "fwd:");
}

class Sieve {
 public:
  Sieve(const std::vector<Letter>& letters, const std::vector<IndexEntry>& knowledge) {
    std::map<std::string, std::set<std::string>> readers;
    for (const Letter& letter : letters) {
      for (const Sentence& sentence : letter.sentences) {
        for (const std::string& particular : ParticularsOf(sentence)) {
          readers[particular].insert(CustomerOf(letter.answer->correspondent));
        }
      }
    }
    for (const auto& [particular, customers] : readers) {
      if (customers.size() >= kManyCustomers) public_.insert(particular);
    }
    for (const IndexEntry& entry : knowledge) {
      for (std::string& mention : MentionsOf(Sentence(entry.title + ' ' + entry.passage.text))) {
        if (readers.contains(mention)) public_.insert(std::move(mention));
      }
    }
  }

  bool Passes(const Sentence& sentence, const Letter& letter) const {
    return std::ranges::none_of(
               sentence.words,
               [&](const std::string& word) { return letter.names.contains(word); }) &&
           std::ranges::all_of(ParticularsOf(sentence),
                               [&](const std::string& one) { return public_.contains(one); });
  }

 private:
  std::unordered_set<std::string> public_;
};

std::string GeneralPartOf(const Letter& letter, const Sieve& sieve) {
  std::string part;
  bool gap = false;
  for (const Sentence& sentence : letter.sentences) {
    if (IsCourtesy(sentence)) continue;
    gap = !IsGeneral(sentence) || !sieve.Passes(sentence, letter) || (gap && RefersBack(sentence));
    if (gap) continue;
    if (part.size() + sentence.text.size() > kMaxAnswerBytes) break;
    const std::size_t start = part.empty() ? 0 : part.append(" ").size();
    part += sentence.text;
    // It may have followed the greeting's comma.
    if (IsAlpha(part[start])) part[start] = static_cast<char>(part[start] & ~0x20);
  }
  return part;
}

// A cell could tell from a passage's relevance whether a word is among its hints. So they are only
// the plain words of what was asked.
std::string HintsOf(const Letter& letter) {
  std::string hints;
  for (std::string& text : SentencesOf(TruncateUtf8(letter.answer->question, kMaxReadBytes))) {
    if (!text.ends_with('?')) continue;
    const Sentence question(std::move(text));
    for (std::size_t i = 0; i < question.words.size(); ++i) {
      const std::string& word = question.words[i];
      const bool is_plain = (Is(WordKind::kEveryday, word) || SynonymsOf(word).size() > 1) &&
                            !HasCapital(question.tokens[i]) && !Is(WordKind::kPersonal, word);
      if (is_plain && !letter.names.contains(word) && ParticularsOf(Sentence(word)).empty())
        hints += word + ' ';
    }
  }
  return hints;
}

}  // namespace

std::vector<IndexEntry> ShareableParts(const std::vector<storage::PastAnswer>& answers,
                                       const std::vector<IndexEntry>& knowledge,
                                       std::string_view mailbox) {
  std::vector<Letter> letters;
  for (const storage::PastAnswer& answer : answers) {
    if (IsToACustomer(answer, mailbox)) letters.push_back(LetterOf(answer));
  }
  if (letters.empty()) return {};
  const Sieve sieve(letters, knowledge);
  std::vector<IndexEntry> entries;
  std::map<std::string, std::size_t> places;
  for (const Letter& letter : letters) {
    const std::string part = GeneralPartOf(letter, sieve);
    if (part.empty()) continue;
    const auto [place, fresh] = places.emplace(part, entries.size());
    if (fresh) {
      IndexEntry& entry = entries.emplace_back();
      entry.passage = {
          .kind = PassageKind::kPastAnswer, .source = "an earlier reply", .text = part};
      // "Yes, we ship to Norway" is no answer for any other country.
      entry.only_for = TokensOf(ToLower(part));
      std::erase_if(entry.only_for,
                    [](const std::string& word) { return !Is(WordKind::kCountry, word); });
    }
    std::string& hints = entries[place->second].hints;
    if (hints.size() < kMaxHintBytes) hints += HintsOf(letter);
  }
  return entries;
}

}  // namespace mailcell::triage::knowledge
