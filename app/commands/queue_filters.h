// The flags with which several commands choose messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/commands/command.h"

namespace mailcell::app::commands {

// The value of a flag such as --older-than. Nothing if `text` is empty.
Result<std::optional<Duration>> ParseAge(std::string_view flag, const std::string& text);

class QueueFilters {
 public:
  void Declare(Arguments& arguments);
  // kUsage names the flag that is wrong, and what it takes.
  Result<QueueQuery> Query(const Config& config) const;
  // Whether a flag says which messages. --limit says only how many.
  bool any() const;

 private:
  std::string mailboxes_;
  std::string states_;
  std::string category_;
  std::string verdict_;
  std::string older_than_;
  std::string newer_than_;
  std::string search_;
  bool held_ = false;
  std::optional<std::int64_t> limit_;
};

}  // namespace mailcell::app::commands
