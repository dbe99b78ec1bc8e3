#include "app/mta/aliases.h"

#include <algorithm>
#include <iterator>

#include "app/mta/advice.h"
#include "base/text.h"

namespace mailcell::app::mta {
namespace {

// Stands for the users that no table names.
constexpr const char* kAnyUser = "*";

// A recipient without a domain is a local user.
class AliasWalk {
 public:
  AliasWalk(const AliasTables& tables, const std::vector<intake::Mailbox>& mailboxes)
      : tables_(tables), router_(mailboxes) {
    // A mailbox is also whatever the MTA turns it into under the same user name.
    for (const intake::Mailbox& mailbox : router_.mailboxes()) {
      const intake::Recipient own = Target(mailbox.address, {});
      for (std::vector<intake::Recipient> next = Expand(own);
           next.size() == 1 && next[0].local == own.local &&
           other_names_.emplace(next[0].text(), &mailbox).second;) {
        next = Expand(next[0]);
      }
    }
  }

  // The patterns to add, by mailbox.
  std::map<std::string, std::set<std::string>> Unlisted() const {
    std::map<std::string, std::set<std::string>> unlisted;
    for (const intake::Recipient& address : Candidates()) {
      if (router_.Route(address) != nullptr) continue;
      const intake::Mailbox* mailbox = Reached(address);
      if (mailbox == nullptr) continue;
      const bool caught = Reached({kAnyUser, address.domain}) == mailbox;
      unlisted[mailbox->address].insert(caught ? '@' + address.domain : address.text());
    }
    return unlisted;
  }

 private:
  intake::Recipient Target(const std::string& text, const intake::Recipient& from) const {
    const std::size_t at = text.rfind('@');
    if (at == std::string::npos) return {text, tables_.origin};
    return {at == 0 ? from.local : text.substr(0, at), text.substr(at + 1)};
  }

  // One step, in the order in which both MTAs look.
  std::vector<intake::Recipient> Expand(const intake::Recipient& address) const {
    const bool local = tables_.local_domains.contains(address.domain);
    std::vector<std::string> keys{address.text()};
    if (local || address.domain == tables_.origin) keys.push_back(address.local);
    keys.push_back('@' + address.domain);
    const auto& table = address.domain.empty() ? tables_.local_aliases : tables_.virtual_aliases;
    if (address.domain.empty()) keys = {address.local};

    std::vector<intake::Recipient> next;
    const auto key = std::ranges::find_if(keys, [&](const auto& k) { return table.contains(k); });
    for (const std::string& text :
         key == keys.end() ? std::vector{address.text()} : table.at(*key)) {
      const intake::Recipient target = Target(text, address);
      if (target.text() != address.text()) {
        next.push_back(target);
      } else if (local) {
        next.push_back({address.local, ""});
      }
    }
    return next;
  }

  const intake::Mailbox* Reached(const intake::Recipient& start) const {
    std::set<std::string> seen;
    for (std::vector<intake::Recipient> open = Expand(start); !open.empty();) {
      const intake::Recipient address = std::move(open.back());
      open.pop_back();
      if (!seen.insert(address.text()).second) continue;
      if (const intake::Mailbox* mailbox = router_.Route(address)) return mailbox;
      const std::string untagged = address.local.substr(0, address.local.find('+'));
      const auto named = other_names_.find(untagged + '@' + address.domain);
      if (named != other_names_.end()) return named->second;
      std::ranges::move(Expand(address), std::back_inserter(open));
    }
    return nullptr;
  }

  // Customers do not write to the host by its own name.
  bool IsPublic(const std::string& domain) const {
    const auto in_domain = [&](const intake::Mailbox& m) {
      return m.address.ends_with('@' + domain);
    };
    return std::ranges::any_of(router_.mailboxes(), in_domain) ||
           (domain != tables_.host_name && !domain.starts_with("localhost") &&
            Contains(domain, "."));
  }

  std::vector<intake::Recipient> Candidates() const {
    std::vector<intake::Recipient> candidates;
    std::set<std::string> users{kAnyUser};
    std::set<std::string> domains;
    for (const std::string& domain : tables_.local_domains) {
      if (IsPublic(domain)) domains.insert(domain);
    }
    for (const auto& [key, targets] : tables_.virtual_aliases) {
      const intake::Recipient address = Target(key, {kAnyUser, ""});
      users.insert(address.local);
      if (key.starts_with('@')) domains.insert(address.domain);
      if (Contains(key, "@")) candidates.push_back(address);
    }
    for (const auto& [user, targets] : tables_.local_aliases) users.insert(user);
    for (const intake::Mailbox& mailbox : router_.mailboxes()) {
      users.insert(Target(mailbox.address, {kAnyUser, ""}).local);
    }
    for (const std::string& domain : domains) {
      for (const std::string& user : users) candidates.push_back({user, domain});
    }
    return candidates;
  }

  const AliasTables& tables_;
  intake::Router router_;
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
    checks.push_back({doctor::Health::kWarn, "aliases",
                      fmt::format("mail to {} reaches {} but is not triaged", Join(missing, ", "),
                                  mailbox.address),
                      AdviceLine(fmt::format("# In the [[mailbox]] of {}:", mailbox.address)) +
                          AdviceLine(fmt::format(R"(aliases = ["{}"])", Join(all, R"(", ")")))});
  }
  if (checks.empty()) {
    checks.push_back(
        {doctor::Health::kOk, "aliases", "no unlisted alias was found to reach a mailbox"});
  }
  if (!tables.unread.empty()) checks.back().detail += ". Not read: " + Join(tables.unread, "; ");
  return checks;
}

}  // namespace mailcell::app::mta
