#include <algorithm>
#include <utility>

#include "base/text.h"
#include "storage/intake/steps.h"

namespace mailcell::storage::intake {
namespace {

using Words = std::vector<std::string>;

// The clauses between semicolons, as words in lower case, with each = a word of its own. Comments
// and quoted strings often repeat what the sender wrote, so nothing in them divides anything.
// Nothing if one of them is not closed.
std::vector<Words> ClausesOf(std::string_view value) {
  std::vector<Words> clauses(1);
  std::string word;
  const auto end_word = [&] {
    if (!word.empty()) clauses.back().push_back(std::exchange(word, {}));
  };
  int depth = 0;
  bool quoted = false;
  bool escaped = false;
  for (const char c : value) {
    const bool literal = std::exchange(escaped, false);
    if (!literal && c == '\\' && (quoted || depth > 0)) {
      escaped = true;
    } else if (depth > 0) {
      if (!literal) depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    } else if (c == '"' && !literal) {
      quoted = !quoted;
    } else if (quoted || !(IsSpace(c) || Contains("(;=", {&c, 1}))) {
      word += ToLower(c);
    } else {
      end_word();
      if (c == '(') depth = 1;
      if (c == ';') clauses.emplace_back();
      if (c == '=') clauses.back().emplace_back("=");
    }
  }
  end_word();
  return quoted || depth > 0 ? std::vector<Words>() : clauses;
}

bool IsPassFor(const Words& result, const std::string& domain) {
  if (result.size() < 3 || result[1] != "=" || result[2] != "pass") return false;
  const auto key = std::ranges::find(result, "header.from");
  if (result.end() - key < 3 || key[1] != "=") return false;
  return mail::ParseDomain(key[2].substr(key[2].rfind('@') + 1)) == domain;
}

}  // namespace

bool IsVerified(const mail::HeaderBlock& header, const mail::Address& from,
                const std::vector<std::string>& trusted) {
  bool passed = false;
  for (const std::string_view field : header.All("Authentication-Results")) {
    const std::vector<Words> clauses = ClausesOf(field);
    // It may be the border's own, with a failure that the sender has managed to bury.
    if (clauses.empty()) return false;
    if (clauses.front().empty() || std::ranges::count(trusted, clauses.front().front()) == 0)
      continue;
    for (const Words& result : clauses) {
      if (result.empty() || result.front().substr(0, result.front().find('/')) != "dmarc") continue;
      if (!IsPassFor(result, from.domain())) return false;
      passed = true;
    }
  }
  return passed;
}

}  // namespace mailcell::storage::intake
