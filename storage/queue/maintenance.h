// The operator's part of the store: erasure, backups and health.
#pragma once

#include "storage/queue/erasure.h"
#include "storage/queue/part.h"

namespace mailcell::storage::inline queue {

class Maintenance : public Part {
 public:
  using Part::Part;

  Result<ErasurePlan> PlanErasure(const ErasureQuery& query);
  // Leaves an entry in the audit log, and takes the details from its others. kConflict while it is
  // being acted on or the MTA holds it.
  Status Erase(const std::string& id, const std::string& actor);
  // Erases at most `count` messages that were finished more than `age` ago, and says how many.
  Result<std::int64_t> EraseExpired(Duration age, std::int64_t count, const std::string& actor);
  // How old a message must be by the clock to be `age` old for certain: time in which the clock may
  // have jumped ahead does not count. `watched` has really passed since this process last called.
  Result<Duration> AgeByClock(Duration age, Duration watched);
  // These two are many transactions. The first clears erased words from the search index and the
  // write-ahead log. The second also writes the whole file anew, and keeps writers waiting
  // meanwhile. On PostgreSQL both are left to the server.
  Status SweepErased();
  Status Compact();

  // Writes a consistent copy as an SQLite file, synced and checked, and returns the head of its
  // audit log.
  Result<AuditHead> BackUp(const std::string& path);
  Result<HealthSnapshot> ReadHealth();
};

}  // namespace mailcell::storage::inline queue
