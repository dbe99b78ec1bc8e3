// How much mail came, and how it was answered.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/result.h"
#include "base/time.h"
#include "storage/settings.h"

namespace mailcell::storage::inline queue {

// Of the first reply that was sent to each message.
struct ReplyCounts {
  std::int64_t sent = 0;
  std::int64_t drafted = 0;  // Those that began as a model's draft.
  std::int64_t edited = 0;   // Those of `drafted` that a person changed.
};

struct Statistics {
  struct Day {
    Timestamp start;  // In UTC.
    std::int64_t received = 0;
    std::int64_t answered = 0;
  };
  struct Category {
    std::string name;
    std::int64_t received = 0;
    ReplyCounts replies;
  };

  std::vector<Day> days;             // Oldest first, up to today.
  std::vector<Category> categories;  // Largest first.
  ReplyCounts replies;
  std::vector<Duration> waits;  // From arrival to the reply's approval, shortest first.
  std::int64_t waiting = 0;     // For a person, now.
  Duration longest_waiting{};
};

// Of `mailboxes`, or of all if there are none. It reads every message's row, so it takes a
// connection of its own and keeps nobody waiting.
Result<Statistics> ReadStatistics(const StorageSettings& storage,
                                  const std::vector<std::string>& mailboxes, std::int64_t days);

}  // namespace mailcell::storage::inline queue
