// A milter sees recipients before the MTA expands them, so mail to an alias that the configuration
// does not list reaches the mailbox untriaged.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/doctor/check.h"
#include "app/mta/postfix.h"
#include "app/mta/sendmail.h"
#include "storage/intake/routing.h"

namespace mailcell::app::mta {

// All in lower case.
struct AliasTables {
  using Table = std::map<std::string, std::vector<std::string>>;

  Table virtual_aliases;  // By "user@domain", "user" or "@domain". "@domain" as a target keeps the
                          // user.
  Table local_aliases;    // By user.
  std::set<std::string> virtual_mailboxes;  // Addresses.
  std::set<std::string> local_domains;
  bool has_all_local_domains = false;
  std::string local_mailer = "local";  // Any other may tell the local domains' users apart.
  std::string delimiters = "+";        // Each begins an extension of a user's name.
  std::string host_name;
  std::string origin;               // The domain of a target that has none. If empty, it is local.
  std::vector<std::string> unread;  // Tables that could not be listed, each with the reason.
  std::vector<std::string> unfollowed;  // Settings in use that can also redirect mail.

  // The address that `text` names as a target of `from`.
  storage::intake::Recipient Target(const std::string& text,
                                    const storage::intake::Recipient& from) const;
  // One step, in the order in which both MTAs look. A recipient without a domain is a local user.
  std::vector<storage::intake::Recipient> Expand(const storage::intake::Recipient& address) const;
};

// From files. A table on a server is never asked.
AliasTables ReadAliasTables(const PostfixSettings& postfix);
AliasTables ReadAliasTables(const SendmailSettings& sendmail);

std::vector<doctor::Check> CheckAliases(const AliasTables& tables,
                                        const std::vector<storage::intake::Mailbox>& mailboxes);

}  // namespace mailcell::app::mta
