#include "storage/copy.h"

#include <algorithm>

#include "storage/migrations.h"
#include "storage/sqlite/sqlite_database.h"

namespace mailcell::storage {
namespace {

struct TableColumn {
  std::string name;
  std::string type;
};

struct TableShape {
  std::string name;
  std::vector<TableColumn> columns;
  std::vector<TableColumn> key;
};

// In the order in which they were made, so that each comes after those that it refers to.
Result<std::vector<TableShape>> ShapesOfTables() {
  ASSIGN_OR_RETURN(const auto model, sqlite::SqliteDatabase::InMemory());
  RETURN_IF_ERROR(Migrate(*model));
  return model->Read([](Transaction& tx) -> Result<std::vector<TableShape>> {
    std::vector<TableShape> tables;
    for (Row& table : tx.Run("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT "
                             "GLOB 'search*' ORDER BY rowid")) {
      TableShape& shape = tables.emplace_back(TableShape{table.Text("name")});
      for (Row& row : tx.Run("SELECT * FROM pragma_table_info(?1) ORDER BY pk", {shape.name})) {
        shape.columns.push_back({row.Text("name"), row.Text("type")});
        if (row.Integer("pk") > 0) shape.key.push_back(shape.columns.back());
      }
    }
    return tables;
  });
}

std::string NameList(const std::vector<TableColumn>& columns) {
  std::string list;
  for (const TableColumn& column : columns) list += (list.empty() ? "" : ", ") + column.name;
  return list;
}

std::string ParameterList(std::size_t count) {
  std::string list = "?1";
  for (std::size_t number = 2; number <= count; ++number) list += fmt::format(", ?{}", number);
  return list;
}

std::vector<SqlValue> ValuesIn(Row& row, const std::vector<TableColumn>& columns) {
  std::vector<SqlValue> values;
  for (const auto& [name, type] : columns) {
    if (row.IsNull(name)) {
      values.emplace_back(nullptr);
    } else if (type == "INTEGER") {
      values.emplace_back(row.Integer(name));
    } else {
      values.push_back(type == "BLOB" ? SqlValue(Blob{row.Text(name)}) : SqlValue(row.Text(name)));
    }
  }
  return values;
}

// Reads `source` a few rows at a time, in the order of `key`, and has `write` copy each.
void CopyRows(Transaction& from, Transaction& to, const std::string& source,
              const std::vector<TableColumn>& key, std::size_t rows_at_once,
              const std::function<void(Row&)>& write) {
  const std::string order = fmt::format(" ORDER BY {} LIMIT {}", NameList(key), rows_at_once);
  const std::string later = fmt::format("{} WHERE ({}) > ({}){}", source, NameList(key),
                                        ParameterList(key.size()), order);
  for (std::vector<Row> rows = from.Run(source + order); !rows.empty() && to.fault().ok();
       rows = from.Run(later, ValuesIn(rows.back(), key))) {
    for (Row& row : rows) write(row);
    to.Run("SELECT 1");  // Or all would wait in memory to be sent.
  }
}

Status CheckCounts(Transaction& from, Transaction& to, const std::string& table) {
  const auto count = [&](Transaction& tx) {
    std::optional<Row> row = tx.First("SELECT count(*) AS n FROM " + table);
    return row ? row->Integer("n") : 0;
  };
  const std::int64_t had = count(from);
  const std::int64_t has = count(to);
  RETURN_IF_ERROR(from.fault());
  RETURN_IF_ERROR(to.fault());
  if (has == had) return {};
  return Fail(Code::kMalformed, "{} has {} rows, and its copy {}", table, had, has);
}

}  // namespace

Status CopyTables(Transaction& from, Transaction& to) {
  ASSIGN_OR_RETURN(const std::vector<TableShape> tables, ShapesOfTables());
  for (const TableShape& table : tables) {
    to.Run("DELETE FROM " + table.name);  // What a migration or a trigger has put there.
    const std::string insert =
        fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, NameList(table.columns),
                    ParameterList(table.columns.size()));
    const bool large = table.name == "reports" ||
                       std::ranges::count(table.columns, "BLOB", &TableColumn::type) > 0;
    CopyRows(from, to, "SELECT * FROM " + table.name, table.key, large ? 8 : 200,
             [&](Row& row) { to.Run(insert, ValuesIn(row, table.columns)); });
    RETURN_IF_ERROR(CheckCounts(from, to, table.name));
  }
  CopyRows(from, to, "SELECT id, seq, words FROM messages JOIN search ON search.rowid = seq",
           {{"seq", "INTEGER"}}, 200, [&](Row& row) {
             to.Run(to.dialect().index_words,
                    {row.Text("id"), to.dialect().searchable(row.Text("words"))});
           });
  RETURN_IF_ERROR(from.fault());
  return to.fault();
}

}  // namespace mailcell::storage
