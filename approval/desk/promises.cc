#include "approval/desk/promises.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "base/word_list.h"

namespace mailcell::approval::inline desk {
namespace {

using Words = std::span<const std::string>;

// A word of `first`, and unless `second` is empty one of those within `gap` further words.
struct Wording {
  std::string_view first;
  std::size_t gap = 0;
  std::string_view second;
};

constexpr auto kRefundWordings = std::to_array<Wording>({
    {"refunded reimbursed"},
    {"will ll shall are re am m happy glad pleased decided agreed", 0,
     "refund refunding reimburse reimbursing"},
    {"issue issued issuing process processed processing send sent sending approved arrange "
     "arranged "
     "initiated started give giving grant granted get receive expect authorised authorized",
     2, "refund reimbursement"},
    {"refund reimbursement", 6,
     "issued processed approved sent granted initiated paid credited way underway appear arrive "
     "reach"},
    {"get receive have give send sent sending pay paid", 2, "moneyback"},
    {"credited", 3, "back card account"},
    {"erstattet zurückerstattet rückerstattet gutgeschrieben zurücküberwiesen erstatten erstatte "
     "zurückerstatten"},
    {"rückerstattung erstattung gutschrift", 8,
     "veranlasst veranlassen ausgestellt überwiesen unterwegs genehmigt"},
    {"erhalten bekommen veranlassen", 5, "rückerstattung erstattung gutschrift"},
    {"remboursé remboursée remboursés remboursées rembourserons remboursons rembourserai"},
    {"allons vais", 1, "rembourser"},
    {"remboursement", 6, "effectué émis traité accordé"},
    {"recevrez procédé procédons procéderons procéder effectué émis", 2, "remboursement"},
    {"reembolsado reembolsada reembolsaremos reembolsamos reembolsará rimborsato rimborsata "
     "rimborseremo rimborsiamo"},
    {"recibirá recibirás receberá emitido emitiremos emitimos procesado procesaremos processado "
     "tramitado riceverà riceverai emesso effettuato",
     2, "reembolso rimborso"},
    {"reembolso rimborso", 6, "emitido procesado processado aprobado tramitado emesso effettuato"},
    {"devolveremos devuelto devolvemos", 2, "dinero importe dinheiro valor"},
    {"terugbetaald teruggestort terugbetalen terugstorten"},
    {"betalen storten", 6, "terug"},
});

constexpr auto kReplacementWordings = std::to_array<Wording>({
    {"replaced replacing reshipped reshipping resent resending ersetzen ersetzt remplaçons "
     "remplacerons renvoyons renverrons"},
    {"will ll shall", 0, "replace reship resend"},
    {"send sending sent ship shipping shipped dispatch dispatching dispatched post posting arrange "
     "arranged arranging ordered get receive expect",
     4, "replacement replacements substitute another new again"},
    {"replacement replacements another new", 6,
     "sent shipped dispatched posted arranged way underway arrive reach leaves coming"},
    {"senden schicken liefern versenden erhalten bekommen", 6,
     "ersatz ersatzlieferung neue neuen neues erneut nochmals"},
    {"ersatz ersatzlieferung", 8, "unterwegs versendet verschickt veranlasst"},
    {"envoyons enverrons expédions expédierons recevrez", 4,
     "remplacement nouveau nouvel nouvelle"},
    {"enviamos enviaremos recibirá receberá inviamo invieremo spediamo spediremo riceverà", 4,
     "reemplazo sustitución repuesto nuevo nueva substituição novo nova sostituzione sostitutivo "
     "nuovo nuova"},
    {"sturen verzenden ontvangt", 5, "vervanging vervangend vervangende nieuw nieuwe opnieuw"},
});

constexpr auto kCancellationWordings = std::to_array<Wording>({
    {"cancelled canceled cancelling canceling storniert stornieren annulé annulée annulons "
     "cancelado cancelada cancelamos annullato annullata annulliamo geannuleerd annuleren"},
    {"will ll shall", 0, "cancel"},
    {"cancellation", 4, "confirmed complete completed processed"},
});

struct Vocabulary {
  std::span<const Wording> wordings;
  std::string_view stems;     // Of names.
  std::string_view requests;  // With one of these, a clause asks the customer to do it.
};
// In the order of Deed.
constexpr std::array kVocabularies{
    Vocabulary{kRefundWordings,
               "refund reimburs credit erstatt gutschrift rembours reembols rimbors terugbetal"},
    Vocabulary{kReplacementWordings,
               "reship resend replace redeliver ersatz remplac reemplaz sostitu vervang",
               "please us bitte uns ons"},
    Vocabulary{kCancellationWordings, "cancel storn annul"}};

// Left out before matching, as numbers are.
constexpr std::string_view kFillers =
    "be been being to going now also just already fully partially gladly happily course of "
    "immediately then today certainly therefore shortly eur usd gbp chf euro euros dollars pounds";
// After "refund", these make it the name of something else.
constexpr std::string_view kCompounds =
    "request requests policy form claim details status team options";
constexpr std::string_view kConjunctions = "and but so und aber et mais y pero e ma en maar";
// Before a wording, and anywhere in its clause.
constexpr std::string_view kHedges =
    "not no never cannot t unable if whether unless may might could only before once when until ob "
    "falls wenn ne n si non não als";
constexpr std::string_view kConditions =
    "if once when unless falls wenn sobald si dès cuando quando als zodra";
constexpr std::string_view kDenials = "nicht kein keine keinen pas niet geen nothing";
constexpr std::string_view kFuture =
    "will ll shall going werden wird erstatten sera seront allons rembourserons será "
    "reembolsaremos "
    "verrà sarà rimborseremo wordt zullen";
constexpr std::string_view kCommonWords = "have will your that this with from been shall order";
constexpr std::string_view kCurrencies = "€ $ £ ¥ eur usd gbp chf cad aud dollar pound";

bool AnyAmong(Words some, std::string_view words) {
  return std::ranges::any_of(some, [&](const std::string& word) { return IsListed(word, words); });
}

// In lower case, with "," for each mark that ends a clause.
std::vector<std::string> WordsOf(std::string_view sentence) {
  const std::string text = ReplaceAll(ToLower(sentence), "money back", "moneyback") + ' ';
  std::vector<std::string> words;
  std::string word;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t c = TakeCodePoint(rest);
    if ((c >= 'a' && c <= 'z') || (c >= 0xC0 && c < 0x250)) {
      AppendUtf8(word, c);
      continue;
    }
    if (!words.empty() && words.back() == "refund" && IsListed(word, kCompounds)) words.pop_back();
    if (!word.empty()) words.push_back(std::exchange(word, {}));
    if ((c == ',' || c == ';' || c == ':') && rest.starts_with(' ')) words.emplace_back(",");
  }
  return words;
}

bool Matches(Words clause, const Wording& wording) {
  for (std::size_t i = 0; i < clause.size(); ++i) {
    if (IsListed(clause[i], kHedges)) return false;
    if (!IsListed(clause[i], wording.first)) continue;
    if (wording.second.empty()) return true;
    for (std::size_t j = i + 1; j < clause.size() && j <= i + 1 + wording.gap; ++j) {
      if (IsListed(clause[j], kHedges)) break;
      if (IsListed(clause[j], wording.second)) return true;
    }
  }
  return false;
}

bool Promises(std::vector<std::string> words, const Vocabulary& vocabulary) {
  std::erase_if(words, [](const std::string& word) { return IsListed(word, kFillers); });
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find_if(start + 1, words.end(), [](const std::string& word) {
      return word == "," || IsListed(word, kConjunctions);
    });
    const Words clause(start, end);
    if (!AnyAmong(clause, kDenials) && !AnyAmong(clause, vocabulary.requests) &&
        std::ranges::any_of(vocabulary.wordings,
                            [&](const Wording& one) { return Matches(clause, one); })) {
      return true;
    }
    start = end;
  }
  return false;
}

// A wrapped line does not end a sentence, and an empty one does.
std::vector<std::string> SentencesOf(std::string_view draft) {
  std::vector<std::string> sentences(1);
  while (!draft.empty()) {
    const std::string line = CollapseSpace(ReplaceAll(TakeLine(draft), "\u00A0", " "));
    if (line.empty() || line.starts_with('>')) sentences.emplace_back();
    if (line.starts_with('>')) continue;
    for (const std::string_view word : Split(line, ' ')) {
      sentences.back().append(sentences.back().empty() ? "" : " ").append(word);
      if (Contains(".!?", word.substr(word.size() - 1))) sentences.emplace_back();
    }
  }
  std::erase(sentences, "");
  return sentences;
}

// Only numbers beside a currency.
std::vector<std::int64_t> AmountsIn(std::string_view sentence) {
  const std::string lower = ToLower(sentence);
  const std::string_view text = lower;
  std::vector<std::int64_t> amounts;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!IsDigit(text[at])) continue;
    std::string_view number = text.substr(at, text.find_first_not_of("0123456789.,", at) - at);
    number = number.substr(0, number.find_last_not_of(".,") + 1);
    const std::string_view before = Trim(text.substr(0, at));
    const std::string_view after = Trim(text.substr(at + number.size()));
    const bool priced = std::ranges::any_of(Split(kCurrencies, ' '), [&](std::string_view sign) {
      return before.ends_with(sign) || after.starts_with(sign);
    });
    if (const auto amount = ParseHundredths(number); amount && priced) amounts.push_back(*amount);
    at += number.size();
  }
  return amounts;
}

}  // namespace

std::vector<Promise> FindPromises(std::string_view draft, Deed deed) {
  const std::vector<std::string> sentences = SentencesOf(draft);
  std::vector<Promise> promises;
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    const std::vector<std::string> words = WordsOf(sentences[i]);
    if (sentences[i].ends_with('?') ||
        !Promises(words, kVocabularies.at(static_cast<std::size_t>(deed))))
      continue;
    Promise& promise = promises.emplace_back(
        Promise{sentences[i], AmountsIn(sentences[i]), !AnyAmong(words, kFuture)});
    promise.conditional =
        IsListed(words.front(), kConditions) ||
        (!promise.past && AnyAmong(words, kConditions) && std::ranges::count(words, ",") == 0);
    if (promise.amounts.empty() && i + 1 < sentences.size())
      promise.amounts = AmountsIn(sentences[i + 1]);
  }
  return promises;
}

std::vector<std::string> FindRestatements(std::string_view draft, std::string_view said) {
  constexpr std::size_t kStemBytes = 4;
  const auto is_doubt = [](const std::string& word) {
    return IsListed(word, kHedges) || IsListed(word, kDenials);
  };
  const std::vector<std::string> original = WordsOf(said);
  std::set<std::string> stems;
  for (const std::string& word : original) {
    if (word.size() >= kStemBytes && !IsListed(word, kCommonWords))
      stems.insert(word.substr(0, kStemBytes));
  }
  std::vector<std::string> found = SentencesOf(draft);
  std::erase_if(found, [&](const std::string& sentence) {
    const std::vector<std::string> words = WordsOf(sentence);
    if (!std::ranges::search(words, original).empty()) return false;
    const auto shared = std::ranges::count_if(stems, [&](const std::string& stem) {
      return std::ranges::any_of(words,
                                 [&](const std::string& word) { return word.starts_with(stem); });
    });
    return stems.empty() || 3 * shared < 2 * std::ssize(stems) || sentence.ends_with('?') ||
           std::ranges::count_if(words, is_doubt) > std::ranges::count_if(original, is_doubt);
  });
  return found;
}

bool SpeaksOf(Deed deed, std::string_view name) {
  const std::string lower = ToLower(name);
  return std::ranges::any_of(Split(kVocabularies.at(static_cast<std::size_t>(deed)).stems, ' '),
                             [&](std::string_view stem) { return Contains(lower, stem); });
}

std::optional<std::int64_t> ParseHundredths(std::string_view number) {
  // Three digits after the last mark are thousands.
  const std::size_t mark = number.find_last_of(".,");
  const std::size_t decimals = mark == std::string_view::npos ? 3 : number.size() - mark - 1;
  std::string digits(number);
  std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
  if (digits.empty()) return std::nullopt;
  return ParseInteger(digits + std::string(decimals <= 2 ? 2 - decimals : 2, '0'));
}

}  // namespace mailcell::approval::inline desk
