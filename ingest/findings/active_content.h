#pragma once

#include <string>
#include <string_view>

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::findings {

// Gathers the links and the scripts of one HTML or SVG page, and adds their findings.
class ActiveContent {
 public:
  // Both must outlive this.
  ActiveContent(const File& file, Extraction& extraction) : file_(file), extraction_(extraction) {}

  // What a click opens. `shown` is its text.
  void AddLink(std::string_view value, std::string_view shown, bool downloads);
  // What the page loads or submits to.
  void AddResource(std::string_view value);
  void AddScript(std::string_view code);
  // Call it last.
  void Finish();

  bool has_scripts() const { return has_scripts_; }

 private:
  void Record(std::string_view url);

  const File& file_;
  Extraction& extraction_;
  std::string code_;  // In lower case, without white space.
  bool has_scripts_ = false;
};

}  // namespace mailcell::ingest::findings
