#pragma once

#include <cstddef>
#include <string>

namespace mailcell::storage {

// Where the queue is: in the PostgreSQL of `url`, or else in an SQLite file in `state_dir`.
struct StorageSettings {
  std::string state_dir;
  std::string url;
  std::string password_file;
  std::size_t connections = 8;  // At most, of each process.
  std::string user;             // If set, in place of the URL's.

  bool shared() const { return !url.empty(); }
};

// The folder, or such as "PostgreSQL at db.example.org".
std::string PlaceOfQueue(const StorageSettings& settings);

}  // namespace mailcell::storage
