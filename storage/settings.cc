#include "storage/settings.h"

#include "storage/postgres/connection.h"

namespace mailcell::storage {

std::string PlaceOfQueue(const StorageSettings& settings) {
  return settings.shared() ? postgres::PlaceOfUrl(settings.url) : settings.state_dir;
}

}  // namespace mailcell::storage
