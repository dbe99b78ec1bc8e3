#include "ingest/extract/office/xlsx.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/charset.h"
#include "ingest/extract/office/readers.h"

namespace mailcell::ingest::extract::office {
namespace {

constexpr std::size_t kBatchBytes = 256 << 10;

// "C7" gives 2, and a cell that does not say gives 0.
std::size_t ColumnOf(pugi::xml_node cell) {
  std::size_t column = 0;
  for (const char c : AttributeNamed(cell, "r").substr(0, 3)) {
    if (IsAlpha(c)) column = column * 26 + static_cast<std::size_t>(ToLower(c) - 'a') + 1;
  }
  return std::max<std::size_t>(column, 1) - 1;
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

// Any character may be written as _x000D_ is.
std::string Unescaped(std::string_view rest) {
  constexpr std::size_t kLength = 7;
  std::string text;
  for (std::size_t at = rest.find("_x"); at < rest.size(); at = rest.find("_x")) {
    text += rest.substr(0, at);
    rest.remove_prefix(at);
    std::uint32_t code = 0;
    const bool escape = rest.size() >= kLength && rest[kLength - 1] == '_' &&
                        std::from_chars(&rest[2], &rest[6], code, 16).ptr == &rest[6];
    AppendUtf8(text, escape ? code : U'_');
    rest.remove_prefix(escape ? kLength : 1);
  }
  return text.append(rest);
}

std::string StringOf(pugi::xml_node item) {
  std::string text;
  for (const pugi::xml_node child : item) {
    if (LocalName(child) == "t") text += child.child_value();
    if (LocalName(child) == "r") text += ChildNamed(child, "t").child_value();
  }
  return CollapseSpace(Unescaped(text));
}

bool IsWhite(pugi::xml_node colour) {
  const std::string_view indexed = AttributeNamed(colour, "indexed");
  const bool background =
      AttributeNamed(colour, "theme") == "0" && LeadingNumber(AttributeNamed(colour, "tint")) >= 0;
  return background || indexed == "1" || indexed == "9" ||
         IsWhiteColour(AttributeNamed(colour, "rgb"));
}

bool IsColoured(pugi::xml_node fill) {
  const pugi::xml_node pattern = ChildNamed(fill, "patternFill");
  if (pattern.empty()) return !ChildNamed(fill, "gradientFill").empty();
  return IsFillColour(AttributeNamed(pattern, "patternType")) &&
         !IsWhite(ChildNamed(pattern, "fgColor"));
}

template <typename Test>
std::vector<bool> TestEach(pugi::xml_node list, Test test) {
  std::vector<bool> results;
  for (const pugi::xml_node item : list) {
    if (item.type() == pugi::node_element) results.push_back(test(item));
  }
  return results;
}

std::size_t IndexIn(std::string_view text) {
  return static_cast<std::size_t>(ParseInteger(text).value_or(0));
}

bool At(const std::vector<bool>& results, std::string_view index) {
  return IndexIn(index) < results.size() && results[IndexIn(index)];
}

// A tree takes many times the memory of its XML, so a large sheet is parsed some rows at a time.
// Empty for a small sheet.
std::string_view RowsOfLargeSheet(std::string_view xml) {
  constexpr std::string_view kTagEnd = "sheetData>";
  const std::size_t first = xml.find(kTagEnd);
  const std::size_t last = xml.rfind(kTagEnd);
  if (xml.size() <= kBatchBytes || first == last) return xml.substr(0, 0);
  const std::string_view inside = xml.substr(0, last).substr(first + kTagEnd.size());
  return inside.substr(0, inside.rfind('<'));
}

std::string_view TakeBatch(std::string_view& rows) {
  constexpr std::string_view kTagEnd = "row>";
  std::size_t end = rows.find(kTagEnd, kBatchBytes);
  for (; end != std::string_view::npos; end = rows.find(kTagEnd, end + 1)) {
    // The tag may have a prefix, and must be one that closes.
    const std::size_t mark = rows.find_last_of("<>/", end);
    if (mark != std::string_view::npos && rows[mark] == '/') break;
  }
  const std::string_view batch =
      end == std::string_view::npos ? rows : rows.substr(0, end + kTagEnd.size());
  rows.remove_prefix(batch.size());
  return batch;
}

// Seven bits a byte, for as long as the eighth is set.
std::size_t TakeVarying(std::string_view& bytes) {
  std::size_t number = 0;
  for (unsigned shift = 0; shift < 28 && !bytes.empty(); shift += 7) {
    const std::size_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) break;
  }
  return number;
}

}  // namespace

Workbook::Workbook(OfficePackage& package, std::string_view key, pugi::xml_node root)
    : document_(package.document()),
      from_1904_(IsTrue(AttributeNamed(ChildNamed(root, "workbookPr"), "date1904"))) {
  const pugi::xml_document strings = package.Take(package.Related(key, "sharedstrings"));
  for (const pugi::xml_node item : strings.document_element()) {
    if (LocalName(item) == "si") shared_.push_back(StringOf(item));
  }
  LoadStyles(package.Take(package.Related(key, "styles")).document_element());
  for (const pugi::xml_node name : ChildNamed(root, "definedNames")) {
    document_.InspectFormula(name.child_value());
  }
}

void Workbook::LoadStyles(pugi::xml_node styles) {
  constexpr std::size_t kMaxFormatBytes = 256;
  std::map<std::string_view, std::string_view> formats;
  for (const pugi::xml_node format : ChildNamed(styles, "numFmts")) {
    formats[AttributeNamed(format, "numFmtId")] = AttributeNamed(format, "formatCode");
  }
  const pugi::xml_node fonts = ChildNamed(styles, "fonts");
  const auto white = TestEach(fonts, [](auto font) { return IsWhite(ChildNamed(font, "color")); });
  const auto tiny = TestEach(fonts, [](pugi::xml_node font) {
    const double points = LeadingNumber(ValueOf(font, "sz"));
    return points > 0 && points < kSmallestLegiblePoints;
  });
  const auto coloured = TestEach(ChildNamed(styles, "fills"), IsColoured);
  for (const pugi::xml_node style : ChildNamed(styles, "cellXfs")) {
    if (LocalName(style) != "xf") continue;
    const std::string_view id = AttributeNamed(style, "numFmtId");
    const std::string_view font = AttributeNamed(style, "fontId");
    const auto own = formats.find(id);
    const std::string_view code =
        own == formats.end() ? BuiltInNumberFormat(static_cast<int>(IndexIn(id))) : own->second;
    const bool blank = code == ";;;";
    styles_.push_back({.format = std::string(blank ? "" : code.substr(0, kMaxFormatBytes)),
                       .invisible = blank || At(tiny, font),
                       .white = At(white, font) && !At(coloured, AttributeNamed(style, "fillId"))});
  }
}

void Workbook::ReadSheet(std::string_view name, std::string_view xml, bool hidden) {
  std::string_view rows = RowsOfLargeSheet(xml);
  const auto start = static_cast<std::size_t>(rows.data() - xml.data());
  const pugi::xml_document frame =
      ParseXml(std::string(xml.substr(0, start)).append(xml.substr(start + rows.size())), "a sheet",
               document_.entry);
  const pugi::xml_node sheet = frame.document_element();
  if (LocalName(sheet) == "macrosheet") {
    document_.Report(FindingCode::kMacro, "it has an Excel 4 macro sheet");
  }
  std::string& text = hidden ? document_.entry.hidden_text : document_.entry.text;
  AppendParagraph(text, name);
  // A table paints its heading without the cells' knowing.
  has_backdrop_ = !ChildNamed(ChildNamed(sheet, "tableParts"), "tablePart").empty();
  hidden_columns_.clear();
  for (const pugi::xml_node columns : ChildNamed(sheet, "cols")) {
    if (!IsTrue(AttributeNamed(columns, "hidden"))) continue;
    hidden_columns_.emplace(IndexIn(AttributeNamed(columns, "max")),
                            IndexIn(AttributeNamed(columns, "min")));
  }
  ReadRows(ChildNamed(sheet, "sheetData"), hidden);
  while (!rows.empty()) {
    const std::string batch = "<rows>" + std::string(TakeBatch(rows)) + "</rows>";
    ReadRows(ParseXml(batch, "a sheet", document_.entry).document_element(), hidden);
  }
  for (const pugi::xml_node margin : ChildNamed(sheet, "headerFooter")) {
    AppendParagraph(text, WithoutMarginCodes(margin.child_value()));
  }
}

void Workbook::ReadRows(pugi::xml_node rows, bool hidden) {
  for (const pugi::xml_node row : rows)
    ReadRow(row, hidden || IsTrue(AttributeNamed(row, "hidden")));
}

void Workbook::ReadRow(pugi::xml_node row, bool hidden) {
  constexpr std::size_t kWidestGap = 32;
  static const CellStyle plain;
  std::size_t next = 0;
  std::array<std::optional<std::size_t>, 2> last;  // The column last shown, and last hidden.
  for (const pugi::xml_node cell : row) {
    if (LocalName(cell) != "c") continue;
    const std::size_t column = std::max(next, ColumnOf(cell));
    next = column + 1;
    document_.InspectFormula(ChildNamed(cell, "f").child_value());
    // One long shared string can fill any number of cells. Formulas are still inspected.
    if (document_.IsFull()) continue;
    const std::size_t index = IndexIn(AttributeNamed(cell, "s"));
    const CellStyle& style = index < styles_.size() ? styles_[index] : plain;
    const std::string value = ShownValue(cell, style.format);
    if (value.empty()) continue;
    const auto range = hidden_columns_.lower_bound(next);
    const bool unseen = hidden || style.invisible || (style.white && !has_backdrop_) ||
                        (range != hidden_columns_.end() && range->second <= next);
    std::string& text = unseen ? document_.entry.hidden_text : document_.entry.text;
    std::optional<std::size_t>& before = last.at(unseen ? 1 : 0);
    if (!before && !text.empty()) text += '\n';
    if (before || !unseen) text.append(std::min(column - before.value_or(0), kWidestGap), '\t');
    text += value;
    before = column;
  }
}

std::string Workbook::ShownValue(pugi::xml_node cell, std::string_view format) const {
  const std::string_view type = AttributeNamed(cell, "t");
  const std::string_view value = Trim(ChildNamed(cell, "v").child_value());
  if (type == "inlineStr") return StringOf(ChildNamed(cell, "is"));
  if (value.empty()) return {};
  if (type == "b") return IsTrue(value) ? "TRUE" : "FALSE";
  if (type == "s") {
    if (IndexIn(value) < shared_.size()) return shared_[IndexIn(value)];
    MarkUnread(document_.entry, ReadStatus::kFailed, "a cell names a string that is missing");
    return {};
  }
  double number = 0;
  const char* end = value.data() + value.size();
  const bool numeric =
      (type.empty() || type == "n") && std::from_chars(value.data(), end, number).ptr == end;
  return CollapseSpace(numeric ? FormatNumber(number, format, from_1904_) : Unescaped(value));
}

void ReadBinaryWorkbook(OfficePackage& package, std::string_view key) {
  constexpr std::size_t kStringRecord = 19;
  constexpr std::size_t kStringStart = 5;  // After a byte of flags and the count of characters.
  const Document& document = package.document();
  MarkUnread(document.entry, ReadStatus::kUnsupported,
             "only the strings of a binary workbook are read");
  const OfficePackage::Part* strings = package.Find(package.Related(key, "sharedstrings"));
  std::string_view rest = strings == nullptr ? std::string_view() : strings->bytes;
  std::string wide;
  while (!rest.empty()) {
    const std::size_t type = TakeVarying(rest);
    const std::size_t size = TakeVarying(rest);
    const std::string_view record = rest.substr(0, size);
    rest.remove_prefix(record.size());
    if (type != kStringRecord || record.size() < kStringStart) continue;
    const auto byte = [&](std::size_t at) -> std::size_t {
      return static_cast<unsigned char>(record[at]);
    };
    const std::size_t count = std::min(byte(1) | byte(2) << 8U, (record.size() - kStringStart) / 2);
    wide.append(record.substr(kStringStart, 2 * count)).append({'\n', '\0'});
  }
  AppendParagraph(document.entry.text, DecodeCharset("utf-16le", wide));
  for (const auto& [name, part] : package.parts()) {
    const bool active = Contains(name, "vbaproject") || part.role == "vbaproject" ||
                        Contains(name, "/embeddings/") || Contains(name, "/activex/");
    if (name.ends_with(".bin") && !active) package.Dismiss(name);
  }
}

}  // namespace mailcell::ingest::extract::office
