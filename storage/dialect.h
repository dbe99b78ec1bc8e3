// All the SQL that cannot be the same in both engines. Only storage/ includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace mailcell::storage {

struct StoreDialect {
  // An expression for Transaction::now(), for a first statement that need not wait for that.
  std::string_view clock;
  // Statements that lock the message, or the name, ?1. Empty where a writer is always alone.
  std::string_view lock_message;
  std::string_view lock_name;
  // Ends a SELECT: locks the rows that it gives of the tables {}, and passes over those that others
  // have locked.
  std::string_view skip_locked;
  // Follows a table's name, with an index's name for {}.
  std::string_view indexed_by;
  // Chains an entry: its message, event, actor, detail and salt. If empty, we do that ourselves.
  std::string_view append_audit;
  // A condition on `mail`: in lower case it contains ?1.
  std::string_view mail_contains;

  // Makes the message whose id is ?1 findable by ?2, which `searchable` has made.
  std::string_view index_words;
  std::string (*searchable)(std::string_view text) = nullptr;
  // A condition on `messages`: it has the words ?7, which `search_for` has made.
  std::string_view has_words;
  std::string (*search_for)(const std::vector<std::string_view>& words) = nullptr;

  std::string SkipLocked(std::string_view tables) const {
    return ReplaceAll(skip_locked, "{}", tables);
  }
  std::string IndexedBy(std::string_view index) const {
    return ReplaceAll(indexed_by, "{}", index);
  }
};

}  // namespace mailcell::storage
