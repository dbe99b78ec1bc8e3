#include <array>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.h"
#include "ingest/extract/office/office_text.h"
#include "ingest/extract/office/readers.h"
#include "ingest/extract/office/xlsx.h"
#include "ingest/extract/unknown.h"

namespace mailcell::ingest::extract::office {
namespace {

// Parts are known by their root elements, since their names are the producer's choice.
constexpr auto kShownRoots = std::to_array<std::string_view>(
    {"hdr", "footnotes", "endnotes", "ftr", "wsDr", "dataModel", "chartSpace", "userShapes"});
// A slide is among these for when the presentation does not list it.
constexpr auto kHiddenRoots =
    std::to_array<std::string_view>({"comments", "cmLst", "notes", "sld"});
constexpr auto kMetadata =
    std::to_array<std::string_view>({"title", "subject", "creator", "keywords", "description",
                                     "lastModifiedBy", "category", "Company", "Manager"});

// The attribute r:id, which a slide has beside an id of its own.
std::string_view RelationIdOf(pugi::xml_node node) {
  const auto prefixed = [](pugi::xml_attribute it) {
    return std::string_view(it.name()).ends_with(":id");
  };
  return node.find_attribute(prefixed).value();
}

class OoxmlReader {
 public:
  explicit OoxmlReader(OfficePackage& package) : package_(package), document_(package.document()) {}

  void Read() {
    package_.LoadRelations();
    main_ = package_.Related("", "officedocument");
    const OfficePackage::Part* main = package_.Find(main_);
    const std::string root = main == nullptr ? "" : main->root;
    document_.entry.type = "application/vnd.openxmlformats-package";
    if (root == "document") {
      SetType("wordprocessingml.document");
      ReadDocument();
    } else if (root == "workbook") {
      SetType("spreadsheetml.sheet");
      ReadWorkbook();
    } else if (root == "presentation") {
      SetType("presentationml.presentation");
      ReadPresentation();
    } else if (main_.ends_with(".bin")) {
      document_.entry.type = "application/vnd.ms-excel.sheet.binary.macroenabled.12";
      ReadBinaryWorkbook(package_, main_);
    } else {
      MarkUnreadType(document_.entry);
    }
    for (const auto& [key, part] : package_.parts()) ReadPart(key, false);
    for (const auto& [key, part] : package_.parts()) {
      if (!part.taken) Inspect(key, part.root);
    }
    package_.Finish();
  }

 private:
  // The manifest tells a template, a slide show and the forms with macros from the plain one.
  void SetType(std::string_view plain) {
    document_.entry.type = fmt::format("application/vnd.openxmlformats-officedocument.{}", plain);
    const pugi::xml_document manifest = package_.Take("[content_types].xml");
    for (const pugi::xml_node part : manifest.document_element()) {
      if (ToLower(AttributeNamed(part, "PartName")) != "/" + main_) continue;
      const std::string type = ToLower(AttributeNamed(part, "ContentType"));
      const std::string stem = type.substr(0, type.rfind(".main+xml"));
      if (stem.starts_with("application/vnd.ms-") && Contains(stem, "macroenabled")) {
        document_.entry.type = ReplaceAll(stem, "enabledtemplate", "enabled") + ".12";
      } else if (stem.starts_with("application/vnd.openxmlformats-officedocument.")) {
        document_.entry.type = stem;
      }
    }
  }

  void ReadDocument() {
    styles_ = WordStyles(package_.Take(package_.Related(main_, "styles")).document_element());
    const pugi::xml_document body = package_.Take(main_);
    const pugi::xml_node root = body.document_element();
    page_.on_colour = IsFillColour(AttributeNamed(ChildNamed(root, "background"), "color"));
    for (const auto& [key, part] : package_.parts()) {
      if (part.root == "hdr") ReadPart(key, false);
    }
    AddText(root, page_, false);
  }

  void ReadWorkbook() {
    const pugi::xml_document book = package_.Take(main_);
    Workbook workbook(package_, main_, book.document_element());
    for (const pugi::xml_node sheet : ChildNamed(book.document_element(), "sheets")) {
      if (LocalName(sheet) != "sheet") continue;
      const std::string key = PartOf(sheet);
      const OfficePackage::Part* part = package_.Find(key);
      if (part == nullptr || part->taken) continue;
      const std::string_view state = AttributeNamed(sheet, "state");
      const bool hidden = !state.empty() && state != "visible";
      workbook.ReadSheet(AttributeNamed(sheet, "name"), package_.TakeBytes(key), hidden);
      ReadRelated(key, hidden);
    }
  }

  void ReadPresentation() {
    const pugi::xml_document presentation = package_.Take(main_);
    const std::size_t limit = document_.extraction.limits().pages;
    std::size_t count = 0;
    for (const pugi::xml_node item : ChildNamed(presentation.document_element(), "sldIdLst")) {
      if (LocalName(item) != "sldId") continue;
      const std::string key = PartOf(item);
      if (++count > limit) {
        MarkUnread(document_.entry, ReadStatus::kLimit,
                   fmt::format("it has more than {} slides", limit));
        package_.Dismiss(key);
        continue;
      }
      const pugi::xml_document slide = package_.Take(key);
      const pugi::xml_node root = slide.document_element();
      if (root.empty()) continue;
      const std::string_view show = AttributeNamed(root, "show");
      const bool hidden = !show.empty() && !IsTrue(show);
      const bool backdrop = ReadLayout(package_.Related(key, "slidelayout"));
      AddText(root, {.on_colour = backdrop || HasBackdrop(root)}, hidden);
      ReadRelated(key, hidden);
    }
  }

  // Adds, once, what a layout or a master puts on its slides. True if that is a backdrop.
  bool ReadLayout(const std::string& key) {
    const pugi::xml_document layout = package_.Take(key);
    const pugi::xml_node root = layout.document_element();
    if (root.empty()) return backdrops_.contains(key);
    const bool inherited =
        LocalName(root) == "sldLayout" && ReadMaster(package_.Related(key, "slidemaster"));
    if (inherited || HasBackdrop(root)) backdrops_.insert(key);
    for (const pugi::xml_node shape : DescendantNamed(root, "spTree")) {
      // Other placeholders hold only a prompt for the author.
      const pugi::xml_node placeholder = DescendantNamed(shape, "ph");
      if (placeholder.empty() || AttributeNamed(placeholder, "type") == "ftr") {
        AddText(shape, {.on_colour = backdrops_.contains(key)}, !placeholder.empty());
      }
    }
    return backdrops_.contains(key);
  }

  bool ReadMaster(const std::string& key) {
    const OfficePackage::Part* master = package_.Find(key);
    return master != nullptr && master->root == "sldMaster" && ReadLayout(key);
  }

  std::string PartOf(pugi::xml_node item) {
    const Relations& relations = package_.RelationsOf(main_);
    const auto relation = relations.find(RelationIdOf(item));
    if (relation != relations.end() && package_.Find(relation->second.target) != nullptr) {
      return relation->second.target;
    }
    // Excel lists its VBA modules as sheets that have no part.
    if (!RelationIdOf(item).empty()) {
      MarkUnread(document_.entry, ReadStatus::kFailed, "a sheet or a slide is missing");
    }
    return {};
  }

  // The drawings, charts and notes of a sheet or a slide are as hidden as it is.
  void ReadRelated(const std::string& key, bool hidden) {
    std::vector<std::string> sources = {key};
    while (!sources.empty()) {
      const Relations& relations = package_.RelationsOf(sources.back());
      sources.pop_back();
      for (const auto& [id, relation] : relations) {
        if (relation.type != "slide" && ReadPart(relation.target, hidden)) {
          sources.push_back(relation.target);
        }
      }
    }
  }

  // False if it is no part with text, or has been read.
  bool ReadPart(const std::string& key, bool hidden) {
    const OfficePackage::Part* part = package_.Find(key);
    if (part == nullptr || part->taken || part->role == "afchunk") return false;
    const bool aside = IsIn(kHiddenRoots, part->root) || part->root == "ThreadedComments";
    if (!aside && !IsIn(kShownRoots, part->root)) return false;
    const bool is_page =
        part->root == "hdr" || part->root == "ftr" || part->root.ends_with("notes");
    AddText(package_.Take(key).document_element(), is_page ? page_ : Look{.on_colour = true},
            hidden || aside);
    return true;
  }

  void AddText(pugi::xml_node root, const Look& look, bool hidden) {
    OfficeText text = TextOf(root, document_, styles_, look);
    if (hidden) text.AddNote(std::exchange(text.visible, {}));
    text.MoveTo(document_.entry);
  }

  void Inspect(const std::string& key, std::string_view root) {
    if (root == "coreProperties" || root == "Properties") {
      ReadMetadata(package_.Take(key).document_element());
    } else if (root == "externalLink") {
      const pugi::xml_document link = package_.Take(key);
      const pugi::xml_node dde = DescendantNamed(link.root(), "ddeLink");
      if (dde.empty()) return;
      document_.Report(FindingCode::kDde, fmt::format("a link starts a program: {} {}",
                                                      AttributeNamed(dde, "ddeService"),
                                                      AttributeNamed(dde, "ddeTopic")));
    } else if (root == "connections") {
      const pugi::xml_document connections = package_.Take(key);
      for (const pugi::xml_node it : connections.document_element()) InspectConnection(it);
    } else if (root == "ocx") {
      MarkUnread(document_.entry, ReadStatus::kUnsupported, "it holds ActiveX controls");
    }
  }

  void InspectConnection(pugi::xml_node connection) {
    document_.AddReference("data", AttributeNamed(ChildNamed(connection, "webPr"), "url"));
    document_.AddReference("data", AttributeNamed(ChildNamed(connection, "textPr"), "sourceFile"));
    const std::string_view source = AttributeNamed(ChildNamed(connection, "dbPr"), "connection");
    const bool own_data = Contains(source, "$Workbook$") || source == "Data Model Connection";
    if (!source.empty() && (!own_data || IsTrue(AttributeNamed(connection, "refreshOnLoad")))) {
      document_.Report(FindingCode::kExternalReference,
                       fmt::format("it loads data from {}", source));
    }
  }

  void ReadMetadata(pugi::xml_node properties) {
    OfficeText text;
    for (const pugi::xml_node property : properties) {
      if (IsIn(kMetadata, LocalName(property))) text.AddNote(property.child_value());
      if (LocalName(property) == "property")
        text.AddNote(ChildNamed(property, "lpwstr").child_value());
    }
    text.MoveTo(document_.entry);
  }

  OfficePackage& package_;
  const Document& document_;
  std::string main_;
  Styles styles_;
  Look page_;
  std::set<std::string> backdrops_;  // The layouts and masters that have one.
};

}  // namespace

void ReadOoxml(OfficePackage& package) { OoxmlReader(package).Read(); }

}  // namespace mailcell::ingest::extract::office
