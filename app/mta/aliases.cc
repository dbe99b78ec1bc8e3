#include "app/mta/aliases.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "app/mta/advice.h"
#include "app/mta/spellings.h"
#include "base/text.h"

namespace mailcell::app::mta {
namespace {

// Stands for the users that no table names.
constexpr const char* kAnyUser = "*";

class AliasWalk {
 public:
  AliasWalk(const AliasTables& tables, const std::vector<intake::Mailbox>& mailboxes)
      : tables_(tables), router_(mailboxes), spellings_(tables, mailboxes) {
    // A mailbox is also whatever the MTA turns it into under the same user name.
    for (const intake::Mailbox& mailbox : router_.mailboxes()) {
      const intake::Recipient own = tables_.Target(mailbox.address, {});
      for (std::vector<intake::Recipient> next = tables_.Expand(own);
           next.size() == 1 && next[0].local == own.local &&
           other_names_.emplace(next[0].text(), &mailbox).second;) {
        next = tables_.Expand(next[0]);
      }
    }
  }

  // The patterns to add, by mailbox.
  std::map<std::string, std::set<std::string>> Unlisted() const {
    std::map<std::string, std::set<std::string>> unlisted;
    for (const intake::Recipient& address : Candidates()) {
      const intake::Mailbox* seen = Recognised(address);
      const intake::Mailbox* mailbox = seen != nullptr && seen->gate ? nullptr : Reached(address);
      if (mailbox == nullptr) continue;
      // Only whoever would get round a gate writes to the host by its own name. And a catch-all's
      // triage is no gate.
      if (!mailbox->gate && (seen != nullptr || !IsPublic(address.domain))) continue;
      const bool caught = Reached({kAnyUser, address.domain}) == mailbox;
      unlisted[mailbox->address].insert(caught ? '@' + address.domain : address.text());
    }
    return unlisted;
  }

 private:
  const intake::Mailbox* Recognised(const intake::Recipient& address) const {
    const std::optional<intake::Recipient> ours = router_.Recognise(
        {.written = address.text()}, std::bind_front(&Spellings::Respell, &spellings_));
    return ours ? router_.Route(*ours) : nullptr;
  }

  // A gated mailbox, if it reaches several.
  const intake::Mailbox* Reached(const intake::Recipient& start) const {
    std::set<std::string> seen;
    const intake::Mailbox* first = nullptr;
    for (std::vector<intake::Recipient> open = tables_.Expand(start); !open.empty();) {
      const intake::Recipient address = std::move(open.back());
      open.pop_back();
      if (!seen.insert(address.text()).second) continue;
      const intake::Mailbox* mailbox = Recognised(address);
      const std::string untagged = address.local.substr(0, address.local.find('+'));
      const auto named = other_names_.find(untagged + '@' + address.domain);
      if (mailbox == nullptr && named != other_names_.end()) mailbox = named->second;
      if (mailbox != nullptr && mailbox->gate) return mailbox;
      if (first == nullptr) first = mailbox;
      std::ranges::move(tables_.Expand(address), std::back_inserter(open));
    }
    return first;
  }

  bool IsPublic(const std::string& domain) const {
    const auto in_domain = [&](const intake::Mailbox& m) {
      return m.address.ends_with('@' + domain);
    };
    return std::ranges::any_of(router_.mailboxes(), in_domain) ||
           !tables_.local_domains.contains(domain) ||
           (domain != tables_.host_name && !domain.starts_with("localhost") &&
            Contains(domain, "."));
  }

  std::vector<intake::Recipient> Candidates() const {
    std::vector<intake::Recipient> candidates;
    std::set<std::string> users{kAnyUser};
    std::set<std::string> domains = tables_.local_domains;
    for (const auto& [key, targets] : tables_.virtual_aliases) {
      const intake::Recipient address = tables_.Target(key, {kAnyUser, ""});
      users.insert(address.local);
      if (key.starts_with('@')) domains.insert(address.domain);
      if (Contains(key, "@")) candidates.push_back(address);
    }
    for (const auto& [user, targets] : tables_.local_aliases) users.insert(user);
    for (const intake::Mailbox& mailbox : router_.mailboxes()) {
      users.insert(tables_.Target(mailbox.address, {kAnyUser, ""}).local);
    }
    for (const std::string& domain : domains) {
      if (domain.starts_with('[')) continue;  // No pattern can name it, and none needs to.
      for (const std::string& user : users) candidates.push_back({user, domain});
    }
    return candidates;
  }

  const AliasTables& tables_;
  intake::Router router_;
  Spellings spellings_;
  std::map<std::string, const intake::Mailbox*> other_names_;
};

}  // namespace

std::vector<doctor::Check> CheckAliases(const AliasTables& tables,
                                        const std::vector<intake::Mailbox>& mailboxes) {
  std::vector<doctor::Check> checks;
  const auto unlisted = AliasWalk(tables, mailboxes).Unlisted();
  for (const intake::Mailbox& mailbox : mailboxes) {
    const auto found = unlisted.find(mailbox.address);
    if (found == unlisted.end()) continue;
    const std::vector<std::string> missing(found->second.begin(), found->second.end());
    std::vector<std::string> all = mailbox.aliases;
    all.insert(all.end(), missing.begin(), missing.end());
    const char* or_else = mailbox.gate ? " (give any that is a mailbox itself a gate instead)" : "";
    checks.push_back(
        {mailbox.gate ? doctor::Health::kFail : doctor::Health::kWarn, "aliases",
         fmt::format("mail to {} reaches {} but {}", Join(missing, ", "), mailbox.address,
                     mailbox.gate ? "does not meet its gate" : "is not triaged"),
         AdviceLine(fmt::format("# In the [[mailbox]] of {}{}:", mailbox.address, or_else)) +
             AdviceLine(fmt::format(R"(aliases = ["{}"])", Join(all, R"(", ")")))});
  }
  if (checks.empty()) {
    checks.push_back(
        {doctor::Health::kOk, "aliases", "no unlisted alias was found to reach a mailbox"});
  }
  if (!tables.unread.empty()) checks.back().detail += ". Not read: " + Join(tables.unread, "; ");
  if (!tables.unfollowed.empty())
    checks.back().detail += ". Not followed: " + Join(tables.unfollowed, ", ");
  return checks;
}

}  // namespace mailcell::app::mta
