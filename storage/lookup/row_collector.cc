#include "storage/lookup/row_collector.h"

#include "base/utf8.h"

namespace mailcell::storage::lookup {

Result<RowCollector> RowCollector::Make(const std::vector<std::string>& columns,
                                        const LookupLimits& limits) {
  constexpr std::size_t kMaxNameBytes = 128;
  if (columns.size() > kMaxColumns) {
    return Fail(Code::kMalformed, "the answer has more than {} columns", kMaxColumns);
  }
  RowCollector collector(limits);
  for (const std::string& name : columns) {
    collector.rows_.columns.emplace_back(TruncateUtf8(Utf8OrWindows1252(name), kMaxNameBytes));
  }
  return collector;
}

bool RowCollector::Add(const std::vector<std::string_view>& values) {
  std::vector<std::string> row;
  row.reserve(values.size());
  for (const std::string_view value : values) {
    bytes_ += row.emplace_back(Utf8OrWindows1252(value.substr(0, limits_.max_bytes + 1))).size();
  }
  rows_.truncated = rows_.values.size() == limits_.max_rows || bytes_ > limits_.max_bytes;
  if (!rows_.truncated) rows_.values.push_back(std::move(row));
  return !rows_.truncated;
}

}  // namespace mailcell::storage::lookup
