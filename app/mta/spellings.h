// An MTA delivers to one user under many addresses, and all of a gated user's must meet the gate.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/doctor/check.h"
#include "app/mta/aliases.h"
#include "milter/settings.h"
#include "storage/intake/routing.h"

namespace mailcell::app::mta {

class Spellings {
 public:
  Spellings(AliasTables tables, const std::vector<storage::intake::Mailbox>& mailboxes);

  // The gated address that has the user name of `rcpt`, and is delivered to the same place.
  std::optional<storage::intake::Recipient> Respell(const storage::intake::Rcpt& rcpt) const;

 private:
  storage::intake::Recipient Resolve(const storage::intake::Rcpt& rcpt) const;
  bool HasOwnEntry(const storage::intake::Recipient& address) const;
  bool SharesLocalUsers(const std::string& domain) const;
  std::set<std::string> NamesOnTheWay(storage::intake::Recipient address) const;

  AliasTables tables_;
  std::vector<storage::intake::Recipient> gated_;  // Catch-alls, which have no user, come last.
};

// The tables of this machine's MTA, if that has mailcell among its milters.
std::optional<AliasTables> TablesOfJoinedMta(const milter::MilterSocket& socket);

// For the milter. It follows changes to the MTA's settings within seconds.
storage::intake::Respell RespellAsTheMtaDoes(const milter::MilterSettings& milter);

// Says which spellings meet a gate. `tables` are those of TablesOfJoinedMta.
doctor::Check CheckSpellings(const std::optional<AliasTables>& tables);

}  // namespace mailcell::app::mta
