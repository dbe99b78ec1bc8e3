// Excel 5 to 2003 (MS-XLS): BIFF5 and BIFF8.
#include <algorithm>
#include <bit>
#include <bitset>
#include <chrono>
#include <cmath>
#include <map>
#include <vector>

#include "base/text.h"
#include "ingest/extract/ole/binary.h"
#include "ingest/extract/ole/document.h"
#include "ingest/extract/text_layout.h"

namespace mailcell::ingest::extract::ole {
namespace {

using Gap = TextLayout::Gap;

enum RecordType : std::uint16_t {
  kFormula = 0x06,
  kEnd = 0x0A,
  kHeader = 0x14,
  kFooter = 0x15,
  kOldNote = 0x1C,
  kDateMode = 0x22,
  kExternalName = 0x23,
  kPassword = 0x2F,
  kContinue = 0x3C,
  kCodePage = 0x42,
  kObject = 0x5D,
  kColumns = 0x7D,
  kSheet = 0x85,
  kCompactNumbers = 0xBD,
  kRichLabel = 0xD6,
  kCellStyle = 0xE0,
  kDrawings = 0xEB,
  kSharedStrings = 0xFC,
  kSharedLabel = 0xFD,
  kExternalBook = 0x1AE,
  kObjectText = 0x1B6,
  kHyperlink = 0x1B8,
  kNumber = 0x203,
  kLabel = 0x204,
  kBoolean = 0x205,
  kFormulaText = 0x207,
  kRow = 0x208,
  kCompactNumber = 0x27E,
  kNumberFormat = 0x41E,
  kBegin = 0x809,
  kChartText = 0x100D,
};

constexpr std::size_t kMacroSheetStream = 0x40;
constexpr std::size_t kMaxRows = 65536;
constexpr std::size_t kMaxColumns = 256;

double DoubleAt(std::string_view bytes, std::size_t at) {
  return std::bit_cast<double>(std::uint64_t{LittleEndian(bytes, at, 8)});
}

// 2.5.217.
double FromCompact(std::size_t bits) {
  const double value = (bits & 2) != 0 ? static_cast<std::int32_t>(bits) >> 2
                                       : std::bit_cast<double>(std::uint64_t{bits >> 2} << 34);
  return (bits & 1) != 0 ? value / 100 : value;
}

bool IsDateFormat(std::string_view format) {
  while (!format.empty()) {
    const char c = ToLower(Take(format, 1).front());
    if (c == '"' || c == '[') {
      Take(format, format.find(c == '"' ? '"' : ']'));
      Take(format, 1);
    }
    if (c == '\\' || c == '_' || c == '*') Take(format, 1);
    if (c == 'd' || c == 'y' || c == 'h') return true;
  }
  return false;
}

std::string FormatDate(double serial, bool from_1904) {
  namespace chrono = std::chrono;
  const std::int64_t minutes = std::llround(serial * 1440);
  std::string time = fmt::format("{:02}:{:02}", minutes % 1440 / 60, minutes % 60);
  if (minutes < 1440) return time;
  const chrono::sys_days epoch =
      from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
  const chrono::year_month_day date(epoch + chrono::days(minutes / 1440));
  return fmt::format("{}-{:02}-{:02}{}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     minutes % 1440 == 0 ? "" : ' ' + time);
}

// Drops the codes for sections, fonts and page numbers from a header or a footer.
std::string WithoutCodes(std::string_view header) {
  std::string text;
  while (true) {
    text += Take(header, header.find('&'));
    if (header.size() < 2) return text;
    const char code = Take(header, 2).back();
    if (code == '"') Take(header, header.find('"') + 1);
    if (code == 'K') Take(header, 6);
    if (IsDigit(code)) Take(header, header.find_first_not_of("0123456789"));
    text += code == '&' ? '&' : ' ';
  }
}

class ExcelReader {
 public:
  ExcelReader(std::string_view workbook, const office::Document& document)
      : document_(document), workbook_(workbook), rest_(workbook) {}

  void Read() {
    if (U16(workbook_, 0) != kBegin) {
      MarkDamaged(document_);
      return;
    }
    old_ = U16(workbook_, 4) < 0x600;
    while (rest_.size() >= 4 && HasRoomFor(document_, TextBytes())) {
      const std::size_t place = workbook_.size() - rest_.size();
      const std::size_t type = NextRecord();
      if (type == kPassword) {
        MarkEncrypted(document_);
        return;
      }
      if (type == kBegin) BeginStream(place);
      if (type == kEnd && open_streams_ > 0 && --open_streams_ == 0) EndSheet();
      ReadBookRecord(type);
      ReadCellRecord(type);
      ReadSheetRecord(type);
    }
    EndSheet();
    // A sheet that the walk did not meet is hidden inside another record.
    if (open_streams_ > 0 || !sheets_.empty()) MarkDamaged(document_);
    if (document_.HasLittleText()) ReadPictures(drawings_, document_);
  }

 private:
  struct Sheet {
    std::string name;
    bool hidden = false;
  };

  std::size_t TextBytes() const {
    return document_.entry.text.size() + document_.entry.hidden_text.size() +
           visible_.text().size() + hidden_.text().size();
  }

  std::size_t NextRecord() {
    const std::size_t type = TakeNumber(rest_, 2);
    data_ = Take(rest_, TakeNumber(rest_, 2));
    return type;
  }

  bool Continue() { return U16(rest_, 0) == kContinue && NextRecord() == kContinue; }

  // Each record that continues a string says anew how wide its characters are.
  std::string TakeCharacters(std::size_t count, bool wide) {
    std::u16string units;
    while (units.size() < count) {
      if (!data_.empty()) {
        units += static_cast<char16_t>(TakeNumber(data_, wide ? 2 : 1));
      } else if (Continue()) {
        wide = (TakeNumber(data_, 1) & 1) != 0;
      } else {
        break;
      }
    }
    return FromUtf16(units);
  }

  // Skips `skip` bytes, and takes a string whose length has `length_bytes` (2.5.293).
  std::string TakeString(std::size_t skip, std::size_t length_bytes) {
    Take(data_, skip);
    const std::size_t count = TakeNumber(data_, length_bytes);
    if (old_) return FromCodePage(code_page_, Take(data_, count));
    const std::size_t flags = TakeNumber(data_, 1);
    std::size_t extra = (flags & 8) != 0 ? 4 * TakeNumber(data_, 2) : 0;
    if ((flags & 4) != 0) extra += TakeNumber(data_, 4);
    std::string text = TakeCharacters(count, (flags & 1) != 0);
    do {
      extra -= Take(data_, extra).size();
    } while (extra > 0 && Continue());
    return text;
  }

  void BeginStream(std::size_t place) {
    if (U16(data_, 2) == kMacroSheetStream) FlagMacroSheet();
    const auto sheet = sheets_.extract(place);
    // A chart is a stream within its sheet's.
    if (open_streams_++ > 0 || sheet.empty()) return;
    sheet_ = sheet.mapped();
  }

  void FlagMacroSheet() const { document_.Report(FindingCode::kMacro, "an Excel 4 macro sheet"); }

  void EndSheet() {
    const auto add = [&](std::string& text, TextLayout& layout) {
      if (!layout.text().empty()) AppendParagraph(text, sheet_.name + '\n' + layout.text());
      layout = {};
    };
    add(document_.entry.text, visible_);
    add(document_.entry.hidden_text, hidden_);
    sheet_ = {};
    if (std::exchange(has_hidden_rows_, false)) hidden_rows_.reset();
    hidden_columns_.reset();
  }

  void ReadBookRecord(std::size_t type) {
    if (type == kCodePage && U16(data_, 0) != kUtf16) {
      code_page_ = U16(data_, 0);
    } else if (type == kDateMode) {
      from_1904_ = U16(data_, 0) == 1;
    } else if (type == kCellStyle) {
      format_of_style_.push_back(U16(data_, 2));
    } else if (type == kNumberFormat) {
      const std::size_t id = U16(data_, 0);
      is_date_format_[id] = IsDateFormat(TakeString(2, old_ ? 1 : 2));
    } else if (type == kSheet) {
      if (U8(data_, 5) == 1) FlagMacroSheet();
      Sheet& sheet = sheets_[U32(data_, 0)];
      sheet.hidden = (U8(data_, 4) & 3) != 0;
      sheet.name = TakeString(6, 1);
    } else if (type == kSharedStrings) {
      Take(data_, 8);
      while (!data_.empty() || Continue()) shared_.push_back(CollapseSpace(TakeString(0, 2)));
    } else if (type == kDrawings) {
      do {
        drawings_ += data_;
      } while (Continue());
    } else if (type == kExternalBook) {
      ReadExternalBook();
    } else if (type == kExternalName && !dde_server_.empty() && (U16(data_, 0) & 0x10) == 0) {
      // With that flag it would be an OLE link, which has a storage of its own.
      document_.Report(FindingCode::kDde, "a formula starts " + dde_server_);
    }
  }

  // 2.4.271. Control characters stand for the parts of a path (2.5.277).
  void ReadExternalBook() {
    const bool has_sheets = U16(data_, 0) != 0;
    std::string path = data_.size() > 4 ? TakeString(2, 2) : "";
    const bool is_server = !has_sheets && !path.starts_with('\1') && Contains(path, "\3");
    dde_server_ = is_server ? ReplaceAll(path, "\3", "|") : "";
    if (path.starts_with("\1\1@")) path.replace(0, 3, "\\\\");
    if (path.starts_with("\1\5")) path.erase(0, 3);
    path = ReplaceAll(path, "\3", "/");
    if (!is_server) document_.AddReference("cells", path);
  }

  std::string FormatNumber(double value, std::size_t style) const {
    constexpr double kYear10000 = 2958466;
    const std::size_t id = style < format_of_style_.size() ? format_of_style_[style] : 0;
    const auto custom = is_date_format_.find(id);
    const bool is_date = custom == is_date_format_.end() ? id >= 14 && id <= 22 : custom->second;
    if (is_date && value >= 0 && value < kYear10000) return FormatDate(value, from_1904_);
    return fmt::format("{:.15g}", value);
  }

  void AddCell(std::string_view text) {
    const bool hidden =
        sheet_.hidden || hidden_rows_[row_] || (column_ < kMaxColumns && hidden_columns_[column_]);
    TextLayout& layout = hidden ? hidden_ : visible_;
    layout.Separate(Gap::kCell);
    layout.AddWords(text);
  }

  void MoveToCell() {
    if (std::exchange(row_, U16(data_, 0)) != U16(data_, 0)) {
      visible_.Separate(Gap::kLine);
      hidden_.Separate(Gap::kLine);
    }
    column_ = U16(data_, 2);
  }

  void ReadCellRecord(std::size_t type) {
    const std::size_t style = U16(data_, 4);
    const auto add = [&](auto text) {
      MoveToCell();
      AddCell(text());
    };
    if (type == kSharedLabel) {
      add([&] { return U32(data_, 6) < shared_.size() ? shared_[U32(data_, 6)] : ""; });
    } else if (type == kLabel || type == kRichLabel) {
      add([&] { return TakeString(6, 2); });
    } else if (type == kNumber || (type == kFormula && U16(data_, 12) != 0xFFFF)) {
      add([&] { return FormatNumber(DoubleAt(data_, 6), style); });
    } else if ((type == kBoolean && U8(data_, 7) == 0) || (type == kFormula && U8(data_, 6) == 1)) {
      add([&] { return U8(data_, type == kBoolean ? 6 : 8) != 0 ? "TRUE" : "FALSE"; });
    } else if (type == kFormula) {
      MoveToCell();  // Its text is in a later record.
    } else if (type == kFormulaText) {
      AddCell(TakeString(0, 2));
    } else if (type == kCompactNumber || type == kCompactNumbers) {
      MoveToCell();
      for (std::size_t at = 4; at + 6 <= data_.size(); at += 6, ++column_) {
        AddCell(FormatNumber(FromCompact(U32(data_, at + 2)), U16(data_, at)));
      }
    }
  }

  void AddLine(std::string_view text, bool hidden = false) {
    TextLayout& layout = hidden || sheet_.hidden ? hidden_ : visible_;
    layout.Separate(Gap::kLine);
    layout.AddWords(text);
    layout.Separate(Gap::kLine);
  }

  void ReadSheetRecord(std::size_t type) {
    constexpr std::size_t kCommentObject = 0x19;
    if (type == kRow && (U16(data_, 12) & 0x20) != 0) {
      hidden_rows_.set(U16(data_, 0));
      has_hidden_rows_ = true;
    } else if (type == kColumns && (U16(data_, 8) & 1) != 0) {
      const std::size_t last = std::min(U16(data_, 2), kMaxColumns - 1);
      for (std::size_t at = U16(data_, 0); at <= last; ++at) hidden_columns_.set(at);
    } else if (type == kHeader || type == kFooter) {
      AddLine(WithoutCodes(TakeString(0, old_ ? 1 : 2)));
    } else if (type == kChartText) {
      AddLine(TakeString(2, 1));
    } else if (type == kOldNote && old_) {
      AddLine(TakeString(4, 2), true);
    } else if (type == kObject) {
      in_comment_ = U16(data_, 4) == kCommentObject;
    } else if (type == kObjectText) {
      AddLine(TakeCharacters(U16(std::exchange(data_, {}), 10), false), in_comment_);
    } else if (type == kHyperlink) {
      document_.extraction.AddLink(UrlMonikerIn(data_));
    }
  }

  const office::Document& document_;
  std::string_view workbook_;
  std::string_view rest_;
  std::string_view data_;  // What is left of the record in hand.
  bool old_ = false;       // BIFF5.
  bool from_1904_ = false;
  std::size_t code_page_ = kWindowsLatin;
  std::size_t open_streams_ = 0;
  std::vector<std::string> shared_;
  std::vector<std::size_t> format_of_style_;
  std::map<std::size_t, bool> is_date_format_;
  std::map<std::size_t, Sheet> sheets_;  // Those yet to come, by their place.
  std::string dde_server_;
  std::string drawings_;

  Sheet sheet_;
  std::bitset<kMaxRows> hidden_rows_;
  bool has_hidden_rows_ = false;
  std::bitset<kMaxColumns> hidden_columns_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  bool in_comment_ = false;
  TextLayout visible_;
  TextLayout hidden_;
};

}  // namespace

void ReadExcel(std::string_view workbook, const office::Document& document) {
  ExcelReader(workbook, document).Read();
}

}  // namespace mailcell::ingest::extract::ole
