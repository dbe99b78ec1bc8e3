// Word 6 to 2003 (MS-DOC).
#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/ole/binary.h"
#include "ingest/extract/ole/document.h"
#include "ingest/extract/text_layout.h"

namespace mailcell::ingest::extract::ole {
namespace {

using Gap = TextLayout::Gap;

enum class Look : std::uint8_t { kPlain, kWhite, kHidden };

// The text is these stories, one after another.
enum class Story { kMain, kFootnotes, kHeaders, kMacros, kComments, kEndnotes, kBoxes, kHeadBoxes };
constexpr std::size_t kStories = 8;

constexpr char16_t kCellEnd = 0x07;
constexpr char16_t kFieldBegin = 0x13;
constexpr char16_t kFieldResult = 0x14;
constexpr char16_t kFieldEnd = 0x15;
constexpr std::size_t kMaxFieldNesting = 64;
constexpr std::size_t kMaxInstructionUnits = 4096;

// `properties` is a list of codes whose top bits give the size of their operands (2.2.5.1).
Look LookOf(std::string_view properties) {
  constexpr std::array<std::size_t, 8> kOperandBytes = {1, 1, 2, 4, 2, 2, 0, 3};
  bool hidden = false;
  bool white = false;
  bool shaded = false;
  while (properties.size() > 2) {
    const std::size_t code = TakeNumber(properties, 2);
    const std::size_t size = kOperandBytes.at(code >> 13);
    const std::size_t value =
        U32(Take(properties, size == 0 ? TakeNumber(properties, 1) : size), 0);
    switch (code) {
      case 0x0800:  // Deleted, with changes tracked.
      case 0x083C:  // Hidden.
        hidden |= (value & 1) != 0;
        break;
      case 0x4A43:  // The size, in half points.
        hidden |= static_cast<double>(value) / 2 < office::kSmallestLegiblePoints;
        break;
      case 0x2A42:  // A colour of the palette.
        white = value == 8;
        break;
      case 0x6870:
        white = value <= 0xFFFFFF && office::IsNearlyWhite(static_cast<std::uint32_t>(value));
        break;
      case 0x2A0C:  // Highlighted.
        shaded = value != 0 && value != 8;
        break;
      default:
        break;
    }
  }
  if (hidden) return Look::kHidden;
  return white && !shaded ? Look::kWhite : Look::kPlain;
}

class WordReader {
 public:
  WordReader(const Storage& root, const office::Document& document)
      : document_(document),
        main_(root.Stream("worddocument")),
        flags_(U16(main_, 0x0A)),
        old_(U16(main_, 2) < 106),
        table_(old_ ? main_ : root.Stream((flags_ & 0x200) != 0 ? "1table" : "0table")) {}

  void Read() {
    if ((flags_ & 0x100) != 0) {
      MarkEncrypted(document_);
      return;
    }
    if (!old_) {
      LoadLooks();
      InspectTemplate();
    }
    LoadText();
    std::size_t begin = 0;
    for (std::size_t story = 0; story < kStories; ++story) {
      const std::size_t length = U32(main_, (old_ ? 0x34 : 0x4C) + 4 * story);
      if (begin + length > text_.size()) MarkDamaged(document_);
      const std::size_t end = std::min(begin + length, text_.size());
      ReadStory(static_cast<Story>(story), begin, end);
      begin = end;
    }
  }

 private:
  struct Field {
    std::u16string instruction;
    bool in_result = false;
  };

  // The file's header has the place and size of each table.
  std::string_view Table(std::size_t at) const {
    return Slice(table_, U32(main_, at), U32(main_, at + 4));
  }

  // Each page of character properties covers some runs of the main stream (2.9.33).
  void LoadLooks() {
    constexpr std::size_t kPageBytes = 512;
    const std::string_view index = Table(0xFA);
    const std::size_t pages = std::min(index.size() / 8, main_.size() / kPageBytes);
    look_of_byte_.assign(main_.size(), Look::kPlain);
    std::size_t done = 0;
    for (std::size_t i = 0; i < pages; ++i) {
      const std::size_t number = U32(index, 4 * (index.size() / 8 + 1 + i)) & 0x3FFFFF;
      const std::string_view page = Slice(main_, number * kPageBytes, kPageBytes);
      const std::size_t runs = U8(page, kPageBytes - 1);
      for (std::size_t run = 0; run < runs; ++run) {
        const std::size_t at = 2 * U8(page, 4 * (runs + 1) + run);
        const Look look = at == 0 ? Look::kPlain : LookOf(Slice(page, at + 1, U8(page, at)));
        const std::size_t end = std::min(U32(page, 4 * run + 4), main_.size());
        for (done = std::max(done, U32(page, 4 * run)); done < end; ++done) {
          look_of_byte_[done] = look;
        }
      }
    }
  }

  // The second of the associated strings (2.9.276) is the template, which Word loads on opening.
  void InspectTemplate() const {
    std::string_view strings = Slice(Table(0x19A), 6);
    Take(strings, 2 * TakeNumber(strings, 2));
    const std::string path = FromCodePage(kUtf16, Take(strings, 2 * TakeNumber(strings, 2)));
    document_.AddReference("a template", path);
  }

  // The piece table (2.9.38) says where each stretch of the text lies.
  void LoadText() {
    if (old_ && (flags_ & 4) == 0) {
      AddPiece(U32(main_, 0x18), U32(main_, 0x1C) - U32(main_, 0x18), 1);
      return;
    }
    std::string_view table = Table(old_ ? 0x160 : 0x1A2);
    while (U8(table, 0) == 1) Take(table, 3 + U16(table, 1));
    if (U8(table, 0) != 2) MarkDamaged(document_);
    table = Slice(table, 5, U32(table, 1));
    const std::size_t pieces = table.size() / 12;
    for (std::size_t i = 0; i < pieces && HasRoomFor(document_, text_.size()); ++i) {
      constexpr std::size_t kNarrow = 1 << 30;
      const std::size_t length = (U32(table, 4 * i + 4) - U32(table, 4 * i)) & (kNarrow - 1);
      const std::size_t place = U32(table, 4 * (pieces + 1) + 8 * i + 2);
      if ((place & kNarrow) != 0) {
        AddPiece((place - kNarrow) / 2, length, 1);
      } else {
        AddPiece(place, length, old_ ? 1 : 2);
      }
    }
  }

  void AddPiece(std::size_t place, std::size_t length, std::size_t width) {
    std::string_view bytes = Slice(main_, place, length * width);
    if (!HasRoomFor(document_, text_.size() + bytes.size() / width)) {
      bytes = bytes.substr(0, document_.extraction.text_left() * width);
    }
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
      text_ += width == 2 ? static_cast<char16_t>(U16(bytes, at)) : Widen(bytes[at]);
      looks_.push_back(old_ ? Look::kPlain : look_of_byte_[place + at]);
    }
  }

  char16_t Widen(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < 0x80) return code;
    char16_t& wide = wide_of_byte_.at(code);
    if (wide == 0) {
      const std::string text = FromCodePage(CodePage(), {&byte, 1});
      std::string_view rest = text;
      wide = static_cast<char16_t>(rest.empty() ? kReplacementCharacter : TakeCodePoint(rest));
    }
    return wide;
  }

  // Word 6 wrote in the code page of its language.
  std::size_t CodePage() const {
    if (!old_) return kWindowsLatin;
    if (U16(main_, 0x14) == 0x100) return 10000;
    const auto language = static_cast<char>(U8(main_, 6));
    if (Contains("\x05\x0E\x15\x18\x1A\x1B\x24", {&language, 1})) return 1250;
    if (Contains("\x02\x19\x22\x23", {&language, 1})) return 1251;
    if (language == 0x08) return 1253;
    return language == 0x1F ? 1254 : kWindowsLatin;
  }

  // Returns true if `c` belongs to a field's instruction, which is not shown.
  bool FeedField(char16_t c) {
    if (c == kFieldBegin) {
      if (fields_.size() == kMaxFieldNesting) {
        MarkDamaged(document_);
      } else {
        fields_.emplace_back();
      }
      return true;
    }
    if (fields_.empty()) return false;
    if (c == kFieldResult) {
      fields_.back().in_result = true;
      return true;
    }
    if (c == kFieldEnd) {
      document_.InspectField(FromUtf16(fields_.back().instruction));
      fields_.pop_back();
      return true;
    }
    // The result of an inner field is part of the instruction around it.
    const auto open = std::find_if(fields_.rbegin(), fields_.rend(),
                                   [](const Field& field) { return !field.in_result; });
    if (open == fields_.rend()) return false;
    if (c <= ' ') c = ' ';
    if (c == ' ' && open->instruction.ends_with(c)) return true;
    if (open->instruction.size() < kMaxInstructionUnits) open->instruction += c;
    return true;
  }

  // White text is usual on the fill of a table's cell or of a box.
  void ShowWhiteOnFill(Story story, std::size_t begin, std::size_t end) {
    bool in_cell = false;
    for (std::size_t at = end; at-- > begin;) {
      if (text_[at] == kCellEnd || text_[at] == '\r') in_cell = text_[at] == kCellEnd;
      if (looks_[at] == Look::kWhite && (in_cell || story >= Story::kBoxes)) {
        looks_[at] = Look::kPlain;
      }
    }
  }

  static Gap GapOf(char16_t c, char16_t previous) {
    // A second mark ends the row.
    if (c == kCellEnd) return previous == kCellEnd ? Gap::kLine : Gap::kCell;
    if (c == '\t') return Gap::kCell;
    return (c >= '\n' && c <= 0x0E) ? Gap::kLine : Gap::kNone;
  }

  void ReadStory(Story story, std::size_t begin, std::size_t end) {
    ShowWhiteOnFill(story, begin, end);
    TextLayout visible;
    TextLayout hidden;
    TextLayout* layout = &visible;
    std::u16string run;
    const auto flush = [&] { layout->AddWords(FromUtf16(std::exchange(run, {}))); };
    for (std::size_t at = begin; at < end; ++at) {
      const char16_t c = text_[at];
      if (FeedField(c)) continue;
      const bool shown = looks_[at] == Look::kPlain && story != Story::kComments;
      const Gap gap = GapOf(c, at == 0 ? u'\0' : text_[at - 1]);
      if (gap != Gap::kNone || shown != (layout == &visible)) {
        flush();
        layout = shown ? &visible : &hidden;
        visible.Separate(gap);
        hidden.Separate(std::max(gap, Gap::kSpace));
      }
      if (c == 0x1E) run += '-';
      if (c >= ' ') run += c;
    }
    flush();
    // A field that never ends must not swallow text unseen.
    for (const Field& field : std::exchange(fields_, {})) {
      document_.InspectField(FromUtf16(field.instruction));
      MarkDamaged(document_);
    }
    AppendParagraph(document_.entry.text, visible.text());
    AppendParagraph(document_.entry.hidden_text, hidden.text());
  }

  const office::Document& document_;
  std::string_view main_;
  std::size_t flags_;
  bool old_;  // Word 6 or 95.
  std::string_view table_;
  std::vector<Look> look_of_byte_;
  std::array<char16_t, 256> wide_of_byte_{};
  std::u16string text_;
  std::vector<Look> looks_;  // One for each unit of `text_`.
  std::vector<Field> fields_;
};

}  // namespace

void ReadWord(const Storage& root, const office::Document& document) {
  WordReader(root, document).Read();
}

}  // namespace mailcell::ingest::extract::ole
