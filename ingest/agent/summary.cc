#include <algorithm>
#include <vector>

#include "base/classifier/phrases.h"
#include "base/sentences.h"
#include "base/utf8.h"
#include "ingest/agent/steps.h"

namespace mailcell::ingest::agent {
namespace {

constexpr std::size_t kMaxReadBytes = 3000;
constexpr std::size_t kMaxSummaryBytes = 300;

constexpr std::string_view kAsks =
    "please|can you|could you|would you|can i|could i|i want|i need|id like|would like|how do i";
constexpr std::string_view kTopics =
    "order|ordered|refund|return|cancel|invoice|parcel|package|charged|payment|account|address|"
    "broken|damaged|wrong|missing|arrived|delivery|password|data";
constexpr std::string_view kCourtesies =
    "hope you|hope this|hope all|in advance|look forward|looking forward|sorry to bother|"
    "let me know|please advise|my name is|how are you";

int Worth(const std::string& sentence) {
  const classifier::Phrases words(sentence);
  int worth = 1;
  if (sentence.ends_with('?') || words.HasOneOf(kAsks)) worth += 2;
  if (words.HasOneOf(kTopics)) worth += 2;
  if (words.HasOneOf(kCourtesies)) worth -= 3;
  if (words.word_count() < 3) worth -= 3;
  return worth;
}

}  // namespace

std::string Summarise(std::string_view request) {
  const std::vector<std::string> sentences = SentencesOf(TruncateUtf8(request, kMaxReadBytes));
  if (sentences.empty()) return {};
  std::vector<int> worths(sentences.size());
  std::ranges::transform(sentences, worths.begin(), Worth);
  const auto index_of_best = [&] {
    return static_cast<std::size_t>(std::ranges::max_element(worths) - worths.begin());
  };
  const std::size_t best = index_of_best();
  worths[best] = 0;
  const std::size_t second = index_of_best();

  const std::string& sentence = sentences[best];
  if (worths[second] > 0 && sentence.size() + sentences[second].size() < kMaxSummaryBytes) {
    return sentences[std::min(best, second)] + " " + sentences[std::max(best, second)];
  }
  if (sentence.size() <= kMaxSummaryBytes) return sentence;
  const std::string_view start = TruncateUtf8(sentence, kMaxSummaryBytes);
  return std::string(start.substr(0, start.rfind(' '))) + "…";
}

}  // namespace mailcell::ingest::agent
