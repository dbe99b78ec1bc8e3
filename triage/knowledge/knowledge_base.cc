#include "triage/knowledge/knowledge_base.h"

#include <algorithm>

#include "base/log.h"
#include "triage/knowledge/steps.h"

namespace mailcell::triage::knowledge {
namespace {

constexpr std::int64_t kMaxPastAnswers = 3000;
constexpr std::size_t kShortHistory = 50;
constexpr Duration kLongHistoryKept = std::chrono::minutes(1);
// In the answer to one search.
constexpr std::size_t kKnowledgePassages = 3;
constexpr std::size_t kPastAnswerPassages = 2;

}  // namespace

KnowledgeBase::KnowledgeBase(std::string folder, storage::Jobs* jobs, std::string mailbox)
    : folder_(std::move(folder)), jobs_(jobs), mailbox_(std::move(mailbox)) {}

Status KnowledgeBase::Refresh() {
  const std::lock_guard lock(mutex_);
  if (!folder_.empty()) RETURN_IF_ERROR(RefreshKnowledge());
  return jobs_ == nullptr ? Status() : RefreshPastAnswers();
}

Status KnowledgeBase::RefreshKnowledge() {
  ASSIGN_OR_RETURN(KnowledgeListing listing, ListKnowledge(folder_));
  if (listing == listing_) return {};
  Knowledge knowledge = ReadKnowledge(folder_, listing);
  for (const std::string& problem : knowledge.problems) {
    Log("knowledge-skipped", {{"mailbox", mailbox_}, {"reason", problem}});
  }
  ASSIGN_OR_RETURN(knowledge_, Index::Of(std::move(knowledge.entries)));
  listing_ = std::move(listing);
  // What is public has changed.
  answers_version_.reset();
  answers_kept_until_ = {};
  return {};
}

// Whether a sentence may be shared depends on all other answers, so they are sifted together.
Status KnowledgeBase::RefreshPastAnswers() {
  if (std::chrono::steady_clock::now() < answers_kept_until_) return {};
  ASSIGN_OR_RETURN(const std::int64_t version, jobs_->PastAnswersVersion());
  if (version == answers_version_) return {};
  ASSIGN_OR_RETURN(const std::vector<storage::PastAnswer> answers,
                   jobs_->PastAnswers(mailbox_, kMaxPastAnswers));
  ASSIGN_OR_RETURN(past_answers_,
                   Index::Of(ShareableParts(answers, knowledge_.entries(), mailbox_)));
  answers_version_ = version;
  if (answers.size() > kShortHistory) answers_kept_until_ = DeadlineAfter(kLongHistoryKept);
  return {};
}

bool KnowledgeBase::empty() const {
  const std::lock_guard lock(mutex_);
  return knowledge_.entries().empty() && past_answers_.entries().empty();
}

Result<std::vector<Passage>> KnowledgeBase::Search(const std::string& query) const {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(std::vector<Passage> found, knowledge_.Search(query, kKnowledgePassages));
  ASSIGN_OR_RETURN(const std::vector<Passage> answers,
                   past_answers_.Search(query, kPastAnswerPassages));
  found.insert(found.end(), answers.begin(), answers.end());
  std::ranges::stable_sort(found, std::greater(), &Passage::relevance);
  return found;
}

}  // namespace mailcell::triage::knowledge
