// What the built-in model has found out about one mail, as its steps hand it on.
#pragma once

#include <string>
#include <vector>

#include "base/protocol/reply_template.h"

namespace mailcell::ingest::agent {

struct CaseFile {
  std::string subject;
  std::string request;              // The sender's new words.
  std::vector<std::string> orders;  // The order numbers that the mail names.
  ReplyFacts facts;
  std::vector<std::string> notes;  // For the reviewer.

  // Empty if it is absent.
  std::string Fact(std::string_view name) const {
    const auto found = facts.find(name);
    return found == facts.end() ? "" : found->second;
  }
};

}  // namespace mailcell::ingest::agent
