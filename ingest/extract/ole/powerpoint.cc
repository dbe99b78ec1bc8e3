// PowerPoint 97 to 2003 (MS-PPT).
#include <zlib.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "base/text.h"
#include "ingest/extract/ole/binary.h"
#include "ingest/extract/ole/document.h"

namespace mailcell::ingest::extract::ole {
namespace {

enum SlideRecordType : std::uint16_t {
  kDocumentInfo = 0x3E9,
  kSlide = 0x3EE,
  kNotes = 0x3F0,
  kSlideReference = 0x3F3,
  kMaster = 0x3F8,
  kShowInfo = 0x3F9,
  kTextHeader = 0xF9F,
  kWideText = 0xFA0,
  kNarrowText = 0xFA8,
  kString = 0xFBA,
  kHandout = 0xFC9,
  kSlideHyperlink = 0xFD7,
  kHeadersAndFooters = 0xFD9,
  kSlideList = 0xFF0,
  kAction = 0xFF3,
  kEdit = 0xFF5,
  kObjectStorage = 0x1011,
  kTagData = 0x138B,
  kComment = 0x2EE0,
  kShapeProperties = 0xF00B,
};

constexpr int kMaxNesting = 64;

struct Record {
  bool is_container = false;
  std::size_t instance = 0;
  std::size_t type = 0;
  std::string_view body;
};

Record TakeRecord(std::string_view& bytes) {
  const std::string_view header = Take(bytes, 8);
  return {.is_container = (U8(header, 0) & 15) == 15 || U16(header, 2) == kTagData,
          .instance = U16(header, 0) >> 4,
          .type = U16(header, 2),
          .body = Take(bytes, U32(header, 4))};
}

Record RecordAt(std::string_view stream, std::size_t place) {
  stream = Slice(stream, place);
  return TakeRecord(stream);
}

class PowerPointReader {
 public:
  PowerPointReader(const Storage& root, const office::Document& document)
      : document_(document),
        stream_(root.Stream("powerpoint document")),
        user_(root.Stream("current user")) {}

  void Read() {
    constexpr std::size_t kEncryptedToken = 0xF3D1C4DF;
    constexpr std::size_t kEncryptedEditBytes = 32;
    const Record edit = RecordAt(stream_, U32(user_, 16));
    if (U32(user_, 12) == kEncryptedToken ||
        (edit.type == kEdit && edit.body.size() >= kEncryptedEditBytes)) {
      MarkEncrypted(document_);
      return;
    }
    std::map<std::size_t, std::size_t> places = LivePlaces();
    // The document comes first, since it says which slides are masters.
    if (const auto first = places.extract(U32(edit.body, 16))) {
      ReadTopRecord(first.key(), first.mapped());
    } else {
      MarkDamaged(document_);
    }
    for (const auto& [id, place] : places) ReadTopRecord(id, place);
    for (const std::size_t id : order_) {
      if (const auto page = pages_.extract(id)) Emit(page.mapped());
    }
    for (const auto& [id, page] : pages_) Emit(page);
  }

 private:
  struct Page {
    std::string text;
    std::string hidden_text;
    bool hidden = false;
    bool is_master = false;
  };

  // Each save appends what changed, and a directory of it (2.1.2). The newest entry counts.
  std::map<std::size_t, std::size_t> LivePlaces() const {
    std::map<std::size_t, std::size_t> places;
    std::size_t bytes_left = stream_.size();
    for (std::size_t place = U32(user_, 16);;) {
      const Record edit = RecordAt(stream_, place);
      std::string_view directory = RecordAt(stream_, U32(edit.body, 12)).body;
      if (edit.type != kEdit || directory.size() > bytes_left) {
        MarkDamaged(document_);
        return places;
      }
      bytes_left -= directory.size();
      while (!directory.empty()) {
        const std::size_t run = TakeNumber(directory, 4);
        for (std::size_t i = 0; i < run >> 20 && !directory.empty(); ++i) {
          places.try_emplace((run & 0xFFFFF) + i, TakeNumber(directory, 4));
        }
      }
      const std::size_t previous = U32(edit.body, 8);
      if (previous == 0 || previous >= place) return places;
      place = previous;
    }
  }

  void ReadTopRecord(std::size_t id, std::size_t place) {
    const Record record = RecordAt(stream_, place);
    // Records that overlap would be read again and again.
    bytes_read_ += record.body.size();
    if (bytes_read_ > stream_.size()) {
      MarkDamaged(document_);
      return;
    }
    if (record.type == kObjectStorage) ReadStorage(record);
    if (!record.is_container) return;
    page_ = &pages_[id];
    page_->is_master |= record.type == kMaster || record.type == kHandout;
    page_->hidden |= record.type == kNotes;
    if (record.type == kSlide && !page_->is_master &&
        ++slides_ > document_.extraction.limits().pages) {
      MarkUnread(document_.entry, ReadStatus::kLimit,
                 fmt::format("it has more than {} slides", document_.extraction.limits().pages));
      pages_.erase(id);
      return;
    }
    Walk(record, 0);
  }

  void Walk(const Record& parent, int depth) {
    if (depth > kMaxNesting) {
      MarkDamaged(document_);
      return;
    }
    Page* const page = page_;
    for (std::string_view rest = parent.body; rest.size() >= 8;) {
      const Record record = TakeRecord(rest);
      if (record.is_container) {
        Walk(record, depth + 1);
      } else {
        ReadAtom(record, parent);
      }
    }
    page_ = page;
  }

  void ReadAtom(const Record& atom, const Record& parent) {
    constexpr std::size_t kRunProgram = 2;
    constexpr std::size_t kFreeText = 4;
    if (atom.type == kDocumentInfo) {
      pages_[U32(atom.body, 24)].is_master = true;
    } else if (atom.type == kSlideReference && parent.type == kSlideList) {
      // The outline holds the text of the placeholders of each slide.
      page_ = &pages_[U32(atom.body, 0)];
      page_->is_master |= parent.instance == 1;
      if (parent.instance == 0) order_.push_back(U32(atom.body, 0));
    } else if (atom.type == kShowInfo) {
      page_->hidden |= (U16(atom.body, 10) & 4) != 0;
    } else if (atom.type == kTextHeader) {
      // A master's placeholders hold prompts that no slide shows.
      is_prompt_ = page_->is_master && U32(atom.body, 0) != kFreeText;
    } else if (atom.type == kWideText && !is_prompt_) {
      AddLine(page_->text, FromCodePage(kUtf16, atom.body));
    } else if (atom.type == kNarrowText && !is_prompt_) {
      AddLine(page_->text, FromCodePage(kWindowsLatin, atom.body));
    } else if (atom.type == kString) {
      ReadString(atom, parent);
    } else if (atom.type == kShapeProperties) {
      ReadShapeProperties(atom);
    } else if (atom.type == kAction && U8(atom.body, 8) == kRunProgram) {
      document_.Report(FindingCode::kMacro, "an action on a slide runs a program");
    }
  }

  void ReadString(const Record& atom, const Record& parent) {
    const std::string text = FromCodePage(kUtf16, atom.body);
    if (parent.type == kHeadersAndFooters) {
      if (footers_.insert(text).second) AddLine(page_->text, text);
    } else if (parent.type == kComment && atom.instance == 1) {
      AddLine(page_->hidden_text, text);
    } else if (parent.type == kSlideHyperlink && atom.instance == 1) {
      document_.AddHyperlink(text);
    }
  }

  // The values of any length follow the table of properties (MS-ODRAW, 2.2.9).
  void ReadShapeProperties(const Record& atom) {
    constexpr std::size_t kWordArt = 0xC0;
    constexpr std::size_t kAltText = 0x381;
    std::string_view values = atom.body;
    for (std::string_view table = Take(values, 6 * atom.instance); !table.empty();) {
      const std::string_view property = Take(table, 6);
      if ((U16(property, 0) & 0x8000) == 0) continue;
      const std::string_view value = Take(values, U32(property, 2));
      const std::size_t id = U16(property, 0) & 0x3FFF;
      if (id == kWordArt) AddLine(page_->text, FromCodePage(kUtf16, value));
      if (id == kAltText) AddLine(page_->hidden_text, FromCodePage(kUtf16, value));
    }
  }

  static void AddLine(std::string& text, std::string line) {
    // An asterisk holds the place of a date or a slide's number.
    if (Trim(line).empty() || line == "*") return;
    std::ranges::replace(line, '\r', '\n');
    std::ranges::replace(line, '\v', '\n');
    text += Trim(line);
    text += '\n';
  }

  void Emit(const Page& page) const {
    Attachment& entry = document_.entry;
    AppendParagraph(page.hidden ? entry.hidden_text : entry.text, page.text);
    AppendParagraph(entry.hidden_text, page.hidden_text);
  }

  // An embedded object or the VBA project: a compound file, usually compressed (2.10.34).
  void ReadStorage(const Record& record) const {
    std::string_view bytes = record.body;
    std::string expanded;
    if (record.instance == 1) {
      uLongf size = TakeNumber(bytes, 4);
      if (!Expand(document_, size)) return;
      expanded.resize(size);
      // PowerPoint leaves out the end of the stream, so the outcome says nothing.
      uncompress(reinterpret_cast<Bytef*>(expanded.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
      bytes = Slice(expanded, 0, size);
    }
    const Result<Storage> object = ParseCompound(bytes);
    if (!object.ok() || object->damaged) MarkDamaged(document_);
    if (!object.ok()) return;
    if (object->Find("vba") != nullptr) {
      FindMacros(*object, document_);
    } else {
      ReadObject(*object, document_);
    }
  }

  const office::Document& document_;
  std::string_view stream_;
  std::string_view user_;
  std::map<std::size_t, Page> pages_;
  std::vector<std::size_t> order_;
  std::set<std::string> footers_;
  Page* page_ = nullptr;
  bool is_prompt_ = false;
  std::size_t slides_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace

void ReadPowerPoint(const Storage& root, const office::Document& document) {
  PowerPointReader(root, document).Read();
}

}  // namespace mailcell::ingest::extract::ole
