// The cells of Excel workbooks.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/extract/office/office_package.h"

namespace mailcell::ingest::extract::office {

class Workbook {
 public:
  // `key` and `root` are those of the workbook's part. `package` must outlive this.
  Workbook(OfficePackage& package, std::string_view key, pugi::xml_node root);

  // Adds the sheet's name, then a line for each row with tabs between cells, which are formatted
  // as Excel shows them. Hidden rows and columns, and cells that cannot be seen, are hidden text.
  void ReadSheet(std::string_view name, std::string_view xml, bool hidden);

 private:
  struct CellStyle {
    std::string format;
    bool invisible = false;
    bool white = false;  // With no fill of its own.
  };

  void LoadStyles(pugi::xml_node styles);
  void ReadRows(pugi::xml_node rows, bool hidden);
  void ReadRow(pugi::xml_node row, bool hidden);
  std::string ShownValue(pugi::xml_node cell, std::string_view format) const;

  Document document_;
  bool from_1904_;
  std::vector<std::string> shared_;
  std::vector<CellStyle> styles_;
  std::map<std::size_t, std::size_t> hidden_columns_;  // From the last of a range to its first.
  bool has_backdrop_ = false;
};

// Adds the strings of a binary workbook (MS-XLSB), whose cells are not read.
void ReadBinaryWorkbook(OfficePackage& package, std::string_view key);

}  // namespace mailcell::ingest::extract::office
