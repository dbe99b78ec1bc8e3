#include "ingest/extract/office/xlsx.h"

#include <charconv>

#include <fmt/core.h>

#include "base/text.h"
#include "ingest/extract/office/office_package.h"
#include "ingest/extract/office/office_text.h"

namespace mailcell {
namespace {

// Excel stores 17 digits and shows 15, which makes 19.899999999999999 the 19.9 that was typed.
std::string ShownNumber(std::string_view stored) {
  double value = 0;
  const char* end = stored.data() + stored.size();
  if (!Contains(stored, ".") || std::from_chars(stored.data(), end, value).ptr != end) {
    return std::string(stored);
  }
  return fmt::format("{:.15g}", value);
}

// "C7" gives 2. Nothing if the cell does not say.
std::optional<std::size_t> ColumnOf(pugi::xml_node cell) {
  std::size_t column = 0;
  for (const char c : AttributeNamed(cell, "r").substr(0, 3)) {
    if (IsAlpha(c)) column = column * 26 + static_cast<std::size_t>(ToLower(c) - 'a') + 1;
  }
  return column == 0 ? std::nullopt : std::optional(column - 1);
}

// A header or footer is laid out by codes such as &C, &12 and &"Arial,Bold" (ECMA-376, 18.3.1.46).
std::string WithoutMarginCodes(std::string_view margin) {
  std::string text;
  for (std::size_t at = margin.find('&'); at < margin.size(); at = margin.find('&')) {
    text += margin.substr(0, at);
    margin.remove_prefix(at + 1);
    text += margin.starts_with('&') ? '&' : ' ';
    std::size_t length = std::max<std::size_t>(margin.find_first_not_of("0123456789"), 1);
    if (margin.starts_with('"')) length = margin.find('"', 1) + 1;
    if (margin.starts_with('K')) length = std::string_view("KRRGGBB").size();
    margin.remove_prefix(std::min(length, margin.size()));
  }
  return CollapseSpace(text.append(margin));
}

class WorkbookReader {
 public:
  WorkbookReader(const File& file, Extraction& extraction, Attachment& entry)
      : package_(file, extraction, entry), extraction_(extraction), entry_(entry) {}

  void Read() {
    ReadSharedStrings();
    const std::map<std::string, std::string, std::less<>> parts = SheetParts();
    const pugi::xml_document workbook = package_.Parse("xl/workbook.xml");
    for (const pugi::xml_node sheet : ChildNamed(workbook.document_element(), "sheets")) {
      const auto part = parts.find(AttributeNamed(sheet, "id"));
      if (part == parts.end()) {
        MarkUnread(entry_, ReadStatus::kFailed, "a sheet is missing");
      } else if (!ReadSheet(sheet, part->second)) {
        MarkUnread(entry_, ReadStatus::kLimit, extraction_.TooMuchText());
        break;
      }
    }
    package_.ReadText("xl/drawings/drawing");
    package_.ReadHiddenText("xl/comments");
    package_.Finish();
  }

 private:
  void ReadSharedStrings() {
    for (const std::string& name : package_.PartsStartingWith("xl/sharedstrings")) {
      const pugi::xml_document table = package_.Parse(name);
      for (const pugi::xml_node item : table.document_element()) {
        shared_.push_back(TextOf(item).visible);
      }
    }
  }

  // By the id of the relationship.
  std::map<std::string, std::string, std::less<>> SheetParts() {
    std::map<std::string, std::string, std::less<>> parts;
    const pugi::xml_document relations = package_.Parse("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node relation : relations.document_element()) {
      const std::string target = ToLower(AttributeNamed(relation, "Target"));
      parts.emplace(AttributeNamed(relation, "Id"),
                    target.starts_with('/') ? target.substr(1) : "xl/" + target);
    }
    return parts;
  }

  // False if the text ran past the limit.
  bool ReadSheet(pugi::xml_node sheet, const std::string& part) {
    const std::string_view state = AttributeNamed(sheet, "state");
    std::string& text = state.empty() || state == "visible" ? entry_.text : entry_.hidden_text;
    AppendParagraph(text, AttributeNamed(sheet, "name"));
    const pugi::xml_document cells = package_.Parse(part);
    for (const pugi::xml_node row : ChildNamed(cells.document_element(), "sheetData")) {
      const std::string_view hidden = AttributeNamed(row, "hidden");
      if (!ReadRow(row, hidden == "1" || hidden == "true" ? entry_.hidden_text : text))
        return false;
    }
    for (const pugi::xml_node margin : ChildNamed(cells.document_element(), "headerFooter")) {
      AppendParagraph(text, WithoutMarginCodes(margin.child_value()));
    }
    return true;
  }

  // Checks the limit at each cell, because one long shared string can fill any number of them.
  bool ReadRow(pugi::xml_node row, std::string& text) {
    constexpr std::size_t kWidestGap = 32;
    std::optional<std::size_t> last;
    for (const pugi::xml_node cell : row) {
      const std::string value = CollapseSpace(ValueOf(cell));
      if (value.empty()) continue;
      if (!last && !text.empty()) text += '\n';
      const std::size_t next = last ? *last + 1 : 0;
      const std::size_t column = std::max(next, ColumnOf(cell).value_or(0));
      text.append(std::min(column - last.value_or(0), kWidestGap), '\t');
      text += value;
      last = column;
      if (entry_.text.size() + entry_.hidden_text.size() > extraction_.text_left()) return false;
    }
    return true;
  }

  std::string ValueOf(pugi::xml_node cell) {
    const std::string_view type = AttributeNamed(cell, "t");
    const std::string_view value = ChildNamed(cell, "v").child_value();
    if (type == "inlineStr") return TextOf(ChildNamed(cell, "is")).visible;
    if (value.empty()) return {};
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type.empty() || type == "n") return ShownNumber(value);
    if (type != "s") return std::string(value);
    const auto index = static_cast<std::size_t>(ParseInteger(value).value_or(-1));
    if (index < shared_.size()) return shared_[index];
    MarkUnread(entry_, ReadStatus::kFailed, "a cell names a string that is missing");
    return {};
  }

  OfficePackage package_;
  Extraction& extraction_;
  Attachment& entry_;
  std::vector<std::string> shared_;
};

}  // namespace

void ReadXlsx(const File& file, Extraction& extraction, Attachment& entry) {
  WorkbookReader(file, extraction, entry).Read();
}

}  // namespace mailcell
