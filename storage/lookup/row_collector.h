#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/protocol/evidence.h"
#include "base/result.h"
#include "storage/lookup/settings.h"

namespace mailcell::storage::lookup {

// Builds Rows of valid UTF-8 within the limits, whatever the source.
class RowCollector {
 public:
  static constexpr std::size_t kMaxColumns = 100;

  static Result<RowCollector> Make(const std::vector<std::string>& columns,
                                   const LookupLimits& limits);

  // False once no more is wanted. A row that does not fit is left out whole, since a value cut
  // short would pass for another value.
  bool Add(const std::vector<std::string_view>& values);
  Rows Finish() && { return std::move(rows_); }

 private:
  explicit RowCollector(const LookupLimits& limits) : limits_(limits) {}

  LookupLimits limits_;
  Rows rows_;
  std::size_t bytes_ = 0;
};

}  // namespace mailcell::storage::lookup
