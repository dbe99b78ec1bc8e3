#include "storage/lookup/health.h"

#include "base/crypto.h"
#include "base/text.h"
#include "storage/lookup/lookup.h"
#include "storage/lookup/model_sql.h"

namespace mailcell::storage::lookup {
namespace {

// Reading a policy cannot show that it is right, so this also mints a role for a stranger and sees
// what that role sees.
Status CheckModelSql(const ModelSqlSettings& settings, std::vector<Result<std::string>>& lines) {
  const Deadline deadline = DeadlineAfter(std::chrono::minutes(5));
  ModelSql stranger(settings, fmt::format("{0}@{0}.invalid", NewId()));
  ASSIGN_OR_RETURN(std::vector<std::string> faults, stranger.Hazards(deadline));
  if (faults.empty()) {
    ASSIGN_OR_RETURN(const std::vector<std::string> open, stranger.TablesWithRows(deadline));
    for (const std::string& table : open) {
      faults.push_back(table + " shows rows to an address that has none; correct its policy");
    }
  }
  for (const std::string& fault : faults) {
    lines.emplace_back(Error{Code::kFailed, fault}.In(kSqlLookup));
  }
  if (!faults.empty()) return {};
  ASSIGN_OR_RETURN(const std::string schema, stranger.Describe(deadline));
  if (schema.empty()) return Fail(Code::kFailed, "no table is granted to mailcell_reader");
  RETURN_IF_ERROR(stranger.Run("SELECT 1", deadline));
  lines.emplace_back(fmt::format("{}: a minted role may read\n{}", kSqlLookup, Trim(schema)));
  return {};
}

}  // namespace

std::vector<Result<std::string>> CheckLookups(const LookupSettings& settings) {
  std::vector<Result<std::string>> lines;
  for (const LookupDefinition& lookup : settings.named) {
    const std::string& name = lookup.signature.name;
    if (const Result<std::string> probed = ProbeLookup(lookup); probed.ok()) {
      lines.emplace_back(fmt::format("{} {}", name, *probed));
    } else {
      lines.emplace_back(probed.error().In(name));
    }
  }
  if (settings.model_sql) {
    const Status checked = CheckModelSql(*settings.model_sql, lines);
    if (!checked.ok()) lines.emplace_back(checked.error().In(kSqlLookup));
  }
  return lines;
}

}  // namespace mailcell::storage::lookup
