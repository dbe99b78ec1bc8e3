// Look-ups for one message. The requester is bound here, and no caller can name another (G6).
#pragma once

#include <memory>
#include <string>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/lookup/settings.h"

namespace mailcell::storage::lookup {

class ModelSql;

// One thread uses it at a time. An error may name the operator's hosts and files, so a cell is not
// told its text, unless it is kMalformed: a fault in what was asked.
class LookupSession {
 public:
  // `settings` must outlive the session. It connects to nothing until it is asked.
  LookupSession(const LookupSettings& settings, std::string requester);
  LookupSession(LookupSession&&) noexcept;
  ~LookupSession();

  Result<Rows> Run(const Call& call, Deadline deadline);
  // The tables and columns that SQL may read, or nothing unless the operator has opted in.
  Result<std::string> DescribeSql(Deadline deadline);
  // Runs SQL that a model wrote, as a role that lasts as long as the session.
  Result<Rows> RunSql(const std::string& sql, Deadline deadline);

 private:
  const LookupSettings* settings_;
  std::string requester_;
  std::unique_ptr<ModelSql> sql_;  // Null unless the operator has opted in.
};

// Drops the roles that a process which died has left behind.
Status SweepRoles(const LookupSettings& settings);

}  // namespace mailcell::storage::lookup
