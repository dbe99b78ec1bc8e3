#include <libpsl.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "storage/intake/routing.h"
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

// rspamd names the domain that has the policy, which for a subdomain may be its organisation's.
bool Covers(const std::string& judged, const std::string& domain) {
  if (judged == domain) return true;
  const char* organisation = psl_registrable_domain(psl_builtin(), domain.c_str());
  return organisation != nullptr && domain.ends_with('.' + judged) &&
         judged.size() >= std::string_view(organisation).size();
}

bool Says(const Words& result, std::string_view outcome) {
  return result.size() >= 3 && result[1] == "=" && result[2] == outcome;
}

bool IsPassFor(const Words& result, const std::string& domain) {
  const auto key = std::ranges::find(result, "header.from");
  if (!Says(result, "pass") || result.end() - key < 3 || key[1] != "=") return false;
  const std::optional<std::string> judged = mail::ParseDomain(key[2].substr(key[2].rfind('@') + 1));
  return judged && Covers(*judged, domain);
}

// A service's name and a method can each be followed by a slash and more.
std::string BeforeSlash(const std::string& word) { return word.substr(0, word.find('/')); }

// Goes through the fields from the top, where the border puts its own.
class ResultsReader {
 public:
  ResultsReader(const std::string& domain, const std::vector<std::string>& trusted)
      : domain_(domain), trusted_(trusted) {}

  bool verified() const { return passed_ && !doubted_; }

  void Read(const std::vector<Words>& clauses) {
    const bool topmost = std::exchange(at_top_, false);
    // It may be the border's own, with a failure that the sender has managed to bury.
    if (clauses.empty()) doubted_ = true;
    if (clauses.empty() || clauses.front().empty()) return;
    const Words& head = clauses.front();
    if (head.size() > 1 && head[1] == "=") {
      // Nobody can remove forgeries by name here, so only the place tells the border's own.
      if (topmost && Trusts(kUnnamedService)) passed_ |= Judge("", clauses);
      return;
    }
    const std::string& id = head.front();
    const std::string service = Trusts(id) ? id : BeforeSlash(id);
    if (service == kUnnamedService || !Trusts(service)) {
      // OpenDMARC would read a name with spaces in it as its own.
      doubted_ |= head.size() > 1 && Trusts(BeforeSlash(Join(head, "")));
      return;
    }
    // A border that adds no job id may not remove fields that have one, but they lie below its own.
    const std::string& highest = highest_ids_.emplace(service, id).first->second;
    const bool passes = Judge(service, clauses);
    passed_ |= passes && (id == service || id == highest);
  }

 private:
  bool Trusts(std::string_view service) const { return std::ranges::count(trusted_, service) > 0; }

  // Whether the field has a pass.
  bool Judge(const std::string& service, const std::vector<Words>& clauses) {
    bool passes = false;
    bool has_dkim = false;
    for (const Words& result : clauses) {
      const std::string method = result.empty() ? "" : BeforeSlash(result.front());
      if (method == "dmarc") (IsPassFor(result, domain_) ? passes : doubted_) = true;
      if (method != "dkim") continue;
      has_dkim = true;
      // With this, OpenDKIM has given up on the header before it removed anything.
      doubted_ |= result.size() == 3 && Says(result, "permerror");
    }
    // A filter writes one such field. OpenDMARC would have believed the other too.
    doubted_ |= has_dkim && !with_dkim_.insert(service).second;
    return passes;
  }

  const std::string& domain_;
  const std::vector<std::string>& trusted_;
  std::map<std::string, std::string> highest_ids_;  // By service.
  std::set<std::string> with_dkim_;
  bool at_top_ = true;
  bool passed_ = false;
  bool doubted_ = false;
};

}  // namespace

bool IsVerified(const mail::HeaderBlock& header, const mail::Address& from,
                const std::vector<std::string>& trusted) {
  ResultsReader reader(from.domain(), trusted);
  for (const std::string_view field : header.All("Authentication-Results"))
    reader.Read(ClausesOf(field));
  return reader.verified() && IsPlainToFilters(header);
}

}  // namespace mailcell::storage::intake
