// What the Office Open XML formats share (ECMA-376, part 2).
#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/extract/extraction.h"

namespace mailcell {

// Producers choose their own namespace prefixes, so these go by the local name.
std::string_view LocalName(pugi::xml_node node);
pugi::xml_node ChildNamed(pugi::xml_node node, std::string_view name);
std::string_view AttributeNamed(pugi::xml_node node, std::string_view name);

// The XML parts of a document. Every fault marks the document's entry.
class OfficePackage {
 public:
  // Members that are neither XML nor decoration become children of `entry`.
  // `extraction` and `entry` must outlive this.
  OfficePackage(const File& file, Extraction& extraction, Attachment& entry);

  // Part names are in lower case.
  std::vector<std::string> PartsStartingWith(std::string_view prefix) const;
  // The document is empty if the part is missing or broken.
  pugi::xml_document Parse(const std::string& name);

  // Adds the paragraphs of the parts whose names begin so, be they in a page, a shape or a note.
  void ReadText(std::string_view prefix);
  void ReadHiddenText(std::string_view prefix);
  // Call it last: it adds the links, and marks a document that has only pictures.
  void Finish();

 private:
  void AddMember(const File& member);
  void AddExternalTargets();
  void ReadInto(std::string& text, std::string_view prefix);

  Extraction& extraction_;
  Attachment& entry_;
  std::map<std::string, std::string> parts_;
  bool has_pictures_ = false;
};

}  // namespace mailcell
