// What `doctor` asks about a shared store.
#pragma once

#include <set>
#include <string>

#include "base/result.h"
#include "storage/settings.h"

namespace mailcell::storage::postgres {

struct ServerFacts {
  std::string version;
  std::string user;
  bool local = false;  // The connection does not leave this host.
  bool encrypted = false;
  bool verified = false;  // By the server's certificate.
  bool syncs = false;
  bool owns = false;            // The login has every right.
  std::set<std::string> roles;  // Those of the login.
};

Result<ServerFacts> ReadServerFacts(const StorageSettings& settings);

}  // namespace mailcell::storage::postgres
