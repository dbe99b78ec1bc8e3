#include "storage/lookup/json_rows.h"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/text_file.h"
#include "storage/lookup/row_collector.h"

namespace mailcell::storage::lookup {
namespace {

using Record = std::map<std::string, std::string>;

// Adds the names that `columns` lacks, until it is clear that there are too many.
void Flatten(const Json& object, const std::string& prefix, Record& record,
             std::vector<std::string>& columns) {
  for (auto member = object.begin(); member != object.end(); ++member) {
    const std::string name = prefix + member.key();
    if (member->is_object()) {
      Flatten(*member, name + '_', record, columns);
      continue;
    }
    if (columns.size() <= RowCollector::kMaxColumns && std::ranges::count(columns, name) == 0) {
      columns.push_back(name);
    }
    if (member->is_null()) continue;
    record.emplace(name, member->is_string() ? member->get<std::string>() : DumpJson(*member));
  }
}

Result<Json> ListAt(Json answer, const std::string& pointer) {
  try {
    Json& found = answer.at(Json::json_pointer(pointer));
    if (found.is_array()) return std::move(found);
    Json list = Json::array();
    if (!found.is_null()) list.push_back(std::move(found));
    return list;
  } catch (const Json::exception&) {
    return Fail(Code::kFailed, "the answer has nothing at {}", pointer);
  }
}

}  // namespace

Result<Rows> RowsFromJson(std::string_view text, const JsonSelection& selection,
                          const LookupLimits& limits) {
  const Result<std::string> decoded = DecodeTextFile(text);
  if (!decoded.ok()) return decoded.error().In("the answer");
  Result<Json> answer = ParseJson(*decoded);
  if (!answer.ok()) return answer.error().In("the answer");
  ASSIGN_OR_RETURN(const Json list, ListAt(*std::move(answer), selection.rows));

  std::vector<Record> records;
  std::vector<std::string> columns;
  for (const Json& element : list) {
    if (!element.is_object()) {
      return Fail(Code::kFailed, "the answer must be an object or a list of objects");
    }
    Flatten(element, "", records.emplace_back(), columns);
    if (records.size() > limits.max_rows) break;
  }
  if (!selection.columns.empty()) columns = selection.columns;
  ASSIGN_OR_RETURN(RowCollector rows, RowCollector::Make(columns, limits));
  for (Record& record : records) {
    std::vector<std::string_view> values;
    values.reserve(columns.size());
    for (const std::string& column : columns) values.emplace_back(record[column]);
    if (!rows.Add(values)) break;
  }
  return std::move(rows).Finish();
}

}  // namespace mailcell::storage::lookup
