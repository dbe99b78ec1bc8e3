// All in which one kind of job differs from another.
#pragma once

#include "storage/queue/records.h"

namespace mailcell::storage::inline queue {

// The defaults are those of a new mail.
struct Plan {
  enum class Read { kAfresh, kUnlessStored };
  enum class Draft { kNoModel, kClassifyOnly, kYes };

  std::int64_t priority = 1;  // The lowest goes first.
  Read read = Read::kAfresh;
  bool links = true;     // Whether a reading follows those that the settings allow.
  bool previews = true;  // Whether it makes pictures of pages, and recognises their text.
  Draft draft = Draft::kYes;
  bool file = true;   // Whether the mailbox's rules may close the message.
  bool retry = true;  // Whether it stays when it has failed, for a person to retry.
  // What it becomes if the message is closed. Threads and search still need the mail's text.
  std::optional<JobKind> once_closed = JobKind::kHistory;
};

constexpr Plan PlanFor(JobKind kind) {
  switch (kind) {
    case JobKind::kGate:  // An MTA waits.
      return {.priority = -1, .draft = Plan::Draft::kNoModel, .once_closed = JobKind::kGate};
    case JobKind::kRedraft:  // A person waits, and wants a draft.
      return {.priority = 0,
              .read = Plan::Read::kUnlessStored,
              .links = false,
              .file = false,
              .retry = false,
              .once_closed = std::nullopt};
    case JobKind::kTriage:
      return {};
    case JobKind::kDraft:
      return {.read = Plan::Read::kUnlessStored};
    case JobKind::kHistory:  // Nobody waits. Its lighter reading must not replace a full one.
      return {.priority = 2,
              .read = Plan::Read::kUnlessStored,
              .links = false,
              .previews = false,
              .draft = Plan::Draft::kClassifyOnly,
              .retry = false};
  }
  return {};
}

}  // namespace mailcell::storage::inline queue
