#include "ingest/extract/office/office_package.h"

#include <new>

#include "base/text.h"
#include "ingest/extract/archive/zip_archive.h"
#include "ingest/extract/media_type.h"
#include "ingest/extract/office/office_text.h"
#include "ingest/extract/read_file.h"
#include "ingest/extract/text/plain_text.h"

namespace mailcell {
namespace {

// A package's own parts do not count as parts of the message, so they have a bound of their own.
constexpr std::size_t kMaxMembers = 10'000;

std::string_view WithoutPrefix(std::string_view name) { return name.substr(name.find(':') + 1); }

bool IsXmlPart(std::string_view name, std::string_view bytes) {
  return (name.ends_with(".xml") || name.ends_with(".rels") || name.ends_with(".vml")) &&
         (bytes.empty() || Contains(bytes.substr(0, 64), "<"));
}

// Members that ordinary documents carry, and that say nothing to a reader.
bool IsDecoration(std::string_view name) {
  return name.starts_with("docprops/thumbnail.") || name.ends_with(".odttf") ||
         (Contains(name, "/printersettings/") && name.ends_with(".bin"));
}

bool IsOnLocalDisk(std::string_view target) {
  if (target.starts_with("file:///")) target.remove_prefix(std::string_view("file:///").size());
  const std::size_t colon = target.find(':');
  const bool on_share = target.starts_with("\\\\") || target.starts_with("//");
  return colon == 1 || (colon == std::string_view::npos && !on_share);
}

}  // namespace

std::string_view LocalName(pugi::xml_node node) { return WithoutPrefix(node.name()); }

pugi::xml_node ChildNamed(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return LocalName(child) == name; });
}

std::string_view AttributeNamed(pugi::xml_node node, std::string_view name) {
  const auto matches = [&](pugi::xml_attribute it) { return WithoutPrefix(it.name()) == name; };
  return node.find_attribute(matches).value();
}

OfficePackage::OfficePackage(const File& file, Extraction& extraction, Attachment& entry)
    : extraction_(extraction), entry_(entry) {
  ZipArchive archive(file.bytes);
  std::size_t count = 0;
  while (const std::optional<ZipArchive::Member> member = archive.Next()) {
    if (++count > kMaxMembers) {
      MarkUnread(entry, ReadStatus::kLimit, fmt::format("it has more than {} parts", kMaxMembers));
      break;
    }
    std::optional<std::string> bytes = archive.Expand(*member, extraction, entry);
    if (!bytes) continue;
    std::string name = ToLower(member->name);
    if (!IsXmlPart(name, *bytes)) {
      AddMember(file.Member(member->name, *bytes));
    } else if (!parts_.emplace(std::move(name), *std::move(bytes)).second) {
      MarkUnread(entry, ReadStatus::kFailed, fmt::format("it has two parts {}", member->name));
    }
  }
  if (!archive.status().ok()) {
    MarkUnread(entry, ReadStatus::kFailed, archive.status().error().message);
  }
  if (!PartsStartingWith("xl/macrosheets/").empty()) {
    MarkUnread(entry, ReadStatus::kUnsupported, "its macros are not read");
  }
}

void OfficePackage::AddMember(const File& member) {
  const std::string name = ToLower(member.name);
  if (IsDecoration(name)) return;
  if (Contains(name, "media/") && SniffType(member.bytes).starts_with("image/")) {
    has_pictures_ = true;
    return;
  }
  if (Contains(name, "vbaproject")) {
    MarkUnread(entry_, ReadStatus::kUnsupported, "its macros are not read");
  } else if (Contains(name, "/embeddings/") || Contains(name, "/activex/")) {
    MarkUnread(entry_, ReadStatus::kUnsupported, "it holds embedded objects");
  }
  if (extraction_.TakePart()) {
    entry_.children.push_back(ReadAttachment(member, extraction_));
  } else {
    MarkUnread(entry_, ReadStatus::kLimit, extraction_.TooManyParts());
  }
}

std::vector<std::string> OfficePackage::PartsStartingWith(std::string_view prefix) const {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : parts_) {
    if (name.starts_with(prefix) && name.ends_with(".xml")) names.push_back(name);
  }
  return names;
}

pugi::xml_document OfficePackage::Parse(const std::string& name) {
  pugi::xml_document document;
  const auto part = parts_.find(name);
  if (part == parts_.end()) {
    MarkUnread(entry_, ReadStatus::kFailed, fmt::format("its part {} is missing", name));
    return document;
  }
  // pugixml expands no entity that a document declares, and fetches nothing.
  const pugi::xml_parse_result parsed = document.load_buffer(
      part->second.data(), part->second.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    MarkUnread(entry_, ReadStatus::kFailed,
               fmt::format("its part {} is broken: {}", name, parsed.description()));
  }
  return document;
}

void OfficePackage::ReadText(std::string_view prefix) { ReadInto(entry_.text, prefix); }

void OfficePackage::ReadHiddenText(std::string_view prefix) {
  ReadInto(entry_.hidden_text, prefix);
}

void OfficePackage::ReadInto(std::string& text, std::string_view prefix) {
  for (const std::string& name : PartsStartingWith(prefix)) {
    const OfficeText part = TextOf(Parse(name).root());
    AppendParagraph(text, part.visible);
    AppendParagraph(entry_.hidden_text, part.hidden);
    if (part.too_deep) MarkUnread(entry_, ReadStatus::kLimit, "its XML is nested too deeply");
  }
}

void OfficePackage::AddExternalTargets() {
  for (const auto& [name, bytes] : parts_) {
    if (!name.ends_with(".rels")) continue;
    const pugi::xml_document relations = Parse(name);
    for (const pugi::xml_node relation : relations.document_element()) {
      const std::string_view target = AttributeNamed(relation, "Target");
      // Many documents name the template on their author's disk.
      if (AttributeNamed(relation, "TargetMode") != "External" || IsOnLocalDisk(target)) continue;
      extraction_.AddLink(target);
      if (!AttributeNamed(relation, "Type").ends_with("/hyperlink")) {
        MarkUnread(entry_, ReadStatus::kUnsupported, "it loads content from elsewhere");
      }
    }
  }
}

void OfficePackage::Finish() {
  AddExternalTargets();
  AddLinksInText(entry_.text, extraction_);
  if (entry_.text.empty() && has_pictures_) {
    MarkUnread(entry_, ReadStatus::kUnsupported, "it holds pictures and no text");
  }
}

}  // namespace mailcell
