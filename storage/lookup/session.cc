#include "storage/lookup/session.h"

namespace mailcell {

LookupSession::LookupSession(const LookupSettings&, std::string) {}
Result<Rows> LookupSession::Run(const Call&, Deadline) {
  return Fail(Code::kNotFound, "no look-up is declared");
}
Result<std::string> LookupSession::DescribeSql(Deadline) { return std::string(); }
Result<Rows> LookupSession::RunSql(const std::string&, Deadline) {
  return Fail(Code::kMalformed, "SQL is not allowed");
}
Status SweepRoles(const LookupSettings&) { return {}; }

}  // namespace mailcell
