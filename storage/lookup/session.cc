#include "storage/lookup/session.h"

#include "storage/lookup/lookup.h"
#include "storage/lookup/model_sql.h"

namespace mailcell::storage::lookup {

LookupSession::LookupSession(const LookupSettings& settings, std::string requester)
    : settings_(&settings), requester_(std::move(requester)) {
  if (settings.model_sql && !requester_.empty()) {
    sql_ = std::make_unique<ModelSql>(*settings.model_sql, requester_);
  }
}

LookupSession::LookupSession(LookupSession&&) noexcept = default;
LookupSession::~LookupSession() = default;

Result<Rows> LookupSession::Run(const Call& call, Deadline deadline) {
  for (const LookupDefinition& lookup : settings_->named) {
    if (lookup.signature.name == call.name) return RunLookup(lookup, requester_, call, deadline);
  }
  return Fail(Code::kNotFound, "{} is not declared", call.name);
}

Result<std::string> LookupSession::DescribeSql(Deadline deadline) {
  return sql_ ? sql_->Describe(deadline) : std::string();
}

Result<Rows> LookupSession::RunSql(const std::string& sql, Deadline deadline) {
  if (!sql_) return Fail(Code::kMalformed, "SQL is not allowed");
  return sql_->Run(sql, deadline);
}

Status SweepRoles(const LookupSettings& settings) {
  return settings.model_sql ? ModelSql::Sweep(*settings.model_sql) : Status();
}

}  // namespace mailcell::storage::lookup
