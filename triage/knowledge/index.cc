#include "triage/knowledge/index.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "storage/sqlite/sqlite_database.h"
#include "triage/knowledge/steps.h"

namespace mailcell::triage::knowledge {
namespace {

constexpr std::size_t kMaxQueryBytes = 2000;
constexpr std::size_t kMaxTerms = 32;
constexpr std::size_t kMaxTermBytes = 64;
constexpr double kMinRelevance = 0.2;
// A query weighs at least this much, so that one word in common is never a close fit.
constexpr double kMinQueryWeight = 1.7;
constexpr double kSynonymCredit = 0.9;

struct Column {
  std::string_view name;
  double credit;  // For a word that is found there.
};
constexpr std::array<Column, 3> kColumns{{{"title", 1}, {"body", 0.9}, {"hints", 0.7}}};

using Credits = std::map<std::size_t, double>;  // By entry.

std::vector<std::string> TermsOf(std::string_view query) {
  std::vector<std::string> terms;
  std::set<std::string> meanings;
  for (const std::string& token : TokensOf(TruncateUtf8(query, kMaxQueryBytes))) {
    std::string word = ToLower(token);
    if (word.size() > kMaxTermBytes || Is(WordKind::kFiller, word)) continue;
    if (word.ends_with("'s")) word.resize(word.size() - 2);
    std::string meaning = SynonymsOf(word).front();
    if (meaning.ends_with('s')) meaning.pop_back();
    if (terms.size() < kMaxTerms && meanings.insert(meaning).second) terms.push_back(word);
  }
  return terms;
}

std::vector<std::size_t> Having(storage::Transaction& tx, const Column& column,
                                std::vector<std::string> words) {
  for (std::string& word : words) word = fmt::format("\"{}\"", ReplaceAll(word, "\"", "\"\""));
  std::vector<std::size_t> entries;
  for (storage::Row& row : tx.Run("SELECT rowid AS entry FROM passages WHERE passages MATCH ?1",
                                  {fmt::format("{} : ({})", column.name, Join(words, " OR "))})) {
    entries.push_back(static_cast<std::size_t>(row.Integer("entry")));
  }
  return entries;
}

// Adds to `direct` the entries that have the term in more than their hints.
Credits CreditsFor(storage::Transaction& tx, const std::string& term,
                   std::set<std::size_t>& direct) {
  Credits credits;
  const auto look_for = [&](const std::vector<std::string>& words, double share) {
    for (const Column& column : kColumns) {
      for (const std::size_t entry : Having(tx, column, words)) {
        credits[entry] = std::max(credits[entry], share * column.credit);
        if (column.name != "hints") direct.insert(entry);
      }
    }
  };
  look_for({term}, 1);
  if (const auto synonyms = SynonymsOf(term); synonyms.size() > 1)
    look_for(synonyms, kSynonymCredit);
  return credits;
}

// A word that no passage has counts against all of them. After the first, such words are likely
// mere chat.
double WeightOf(const std::string& term, std::size_t having, std::size_t entries, bool& missed) {
  if (Is(WordKind::kBroad, term) || std::ranges::count_if(term, IsDigit) > 3) return 0.3;
  if (Is(WordKind::kCountry, term)) return 1.5;
  if (having == 0) return std::exchange(missed, true) ? 0.5 : 1;
  const auto all = static_cast<double>(entries);
  return 0.5 + 0.5 * std::log1p(all / static_cast<double>(having)) / std::log1p(all);
}

}  // namespace

Result<Index> Index::Of(std::vector<IndexEntry> entries) {
  Index index;
  if (entries.empty()) return index;
  ASSIGN_OR_RETURN(index.database_, storage::sqlite::SqliteDatabase::InMemory());
  RETURN_IF_ERROR(index.database_->Write([&](storage::Transaction& tx) -> Status {
    tx.RunScript(
        "CREATE VIRTUAL TABLE passages USING fts5(title, body, hints, content = '',"
        " tokenize = 'porter unicode61 remove_diacritics 2')");
    std::int64_t number = 0;
    for (const IndexEntry& entry : entries) {
      tx.Run("INSERT INTO passages (rowid, title, body, hints) VALUES (?1, ?2, ?3, ?4)",
             {number++, entry.title, entry.passage.text, entry.hints});
    }
    return {};
  }));
  index.entries_ = std::move(entries);
  return index;
}

Result<std::vector<Passage>> Index::Search(std::string_view query, std::size_t count) const {
  std::vector<Passage> found;
  if (entries_.empty()) return found;
  const std::vector<std::string> terms = TermsOf(query);
  Credits scores;
  std::set<std::size_t> direct;
  double total = 0;
  bool missed = false;
  RETURN_IF_ERROR(database_->Read([&](storage::Transaction& tx) -> Status {
    for (const std::string& term : terms) {
      const Credits credits = CreditsFor(tx, term, direct);
      const double weight = WeightOf(term, credits.size(), entries_.size(), missed);
      for (const auto& [entry, credit] : credits) scores[entry] += weight * credit;
      total += weight;
    }
    return {};
  }));

  for (const std::size_t number : direct) {
    const IndexEntry& entry = entries_[number];
    const double relevance = std::min(1.0, scores[number] / std::max(total, kMinQueryWeight));
    if (relevance >= kMinRelevance) found.emplace_back(entry.passage).relevance = relevance;
  }
  std::ranges::stable_sort(found, std::greater(), &Passage::relevance);
  found.resize(std::min(found.size(), count));
  return found;
}

}  // namespace mailcell::triage::knowledge
