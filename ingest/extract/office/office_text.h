// Paragraphs and runs, which Word and the drawings of all Office programs spell alike.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "ingest/extract/office/content.h"
#include "ingest/extract/office/xml.h"

namespace mailcell::ingest::extract::office {

// What decides whether text can be seen. A property that is not set is inherited.
struct Look {
  std::optional<bool> vanished;
  std::optional<bool> white;
  std::optional<bool> tiny;
  bool on_colour = false;  // Something may lie behind the text, against which white shows.

  void Apply(const Look& inner);
  bool IsHidden() const;
};

// Named looks, each of which may be based on another.
class Styles {
 public:
  void Add(std::string name, std::string parent, const Look& look);
  Look Find(std::string_view name) const;

 private:
  std::map<std::string, std::pair<std::string, Look>, std::less<>> styles_;
};

Styles WordStyles(pugi::xml_node styles);

// True if a shape, a picture or a background in `root` may give white text something to show on.
bool HasBackdrop(pugi::xml_node root);

// The text under `root`, whose fields are inspected on the way.
OfficeText TextOf(pugi::xml_node root, const Document& document, const Styles& styles,
                  const Look& look);

}  // namespace mailcell::ingest::extract::office
