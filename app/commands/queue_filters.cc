#include "app/commands/queue_filters.h"

#include "app/config/section.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

template <NamedEnum Enum>
Result<Enum> Choice(std::string_view flag, std::string_view word) {
  if (const std::optional<Enum> value = FromName<Enum>(ToLower(Trim(word)))) return *value;
  const auto names = NamesOf(Enum{});
  return Fail(Code::kUsage, R"({} cannot be "{}"; it is one of: {})", flag, word,
              Join({names.begin(), names.end()}, ", "));
}

// An empty piece is kept, so that a stray comma is refused and cannot stand for "everything".
std::vector<std::string_view> Listed(const std::string& text) {
  const std::vector<std::string_view> pieces = Split(text, ',');
  return pieces.empty() && !text.empty() ? std::vector<std::string_view>{text} : pieces;
}

}  // namespace

Result<std::optional<Duration>> ParseAge(std::string_view flag, const std::string& text) {
  const std::optional<Duration> age = ParseDuration(text);
  if (age || text.empty()) return age;
  return Fail(Code::kUsage, R"({} cannot be "{}"; it is a time with a unit, like 30m, 4h or 7d)",
              flag, text);
}

void QueueFilters::Declare(Arguments& arguments) {
  arguments.Value("--mailbox", mailboxes_, "Only this mailbox, or these with commas between");
  arguments.Value("--state", states_, "Only this state, or these with commas between");
  arguments.Value("--category", category_, "Only this category");
  arguments.Value("--verdict", verdict_, "Only clean, unchecked, suspicious or dangerous mail");
  arguments.Value("--older-than", older_than_, "Only mail older than this, such as 4h or 7d");
  arguments.Value("--newer-than", newer_than_, "Only mail newer than this");
  arguments.Value("--search", search_, "Words to find in the subject, sender, text or files");
  arguments.Flag("--held", held_, "Only mail that the gate has put into the MTA's hold queue");
  arguments.Value("--limit", limit_, "At most this many messages");
}

Result<QueueQuery> QueueFilters::Query(const Config& config) const {
  if (limit_ && *limit_ < 1) return Fail(Code::kUsage, "--limit must be at least 1");
  if (!search_.empty() && Trim(search_).empty()) return Fail(Code::kUsage, "--search has no words");
  QueueQuery query{.category = category_, .held = held_, .search = search_, .limit = limit_};
  for (const std::string_view name : Listed(mailboxes_)) {
    ASSIGN_OR_RETURN(const intake::Mailbox mailbox, ChooseMailbox(config, std::string(name)));
    query.mailboxes.push_back(mailbox.address);
  }
  for (const std::string_view name : Listed(states_)) {
    ASSIGN_OR_RETURN(query.states.emplace_back(), Choice<MessageState>("--state", name));
  }
  if (!verdict_.empty()) {
    ASSIGN_OR_RETURN(query.verdict, Choice<Verdict>("--verdict", verdict_));
  }
  ASSIGN_OR_RETURN(query.older_than, ParseAge("--older-than", older_than_));
  ASSIGN_OR_RETURN(query.newer_than, ParseAge("--newer-than", newer_than_));
  return query;
}

bool QueueFilters::any() const {
  return held_ ||
         !(mailboxes_ + states_ + category_ + verdict_ + older_than_ + newer_than_ + search_)
              .empty();
}

}  // namespace mailcell::app::commands
