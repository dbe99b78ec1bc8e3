#include "storage/library/library.h"

namespace mailcell {

Library::Library(std::string, Store*, std::string) {}
Status Library::Refresh() { return {}; }
bool Library::empty() const { return true; }
Result<std::vector<Passage>> Library::Search(const std::string&) const {
  return std::vector<Passage>();
}

}  // namespace mailcell
