// Templates kept on disk beside their image, so that a command need not boot a guest first.
// A file holds the guest's memory, sparse, then the state of its devices, then a checksum.
#pragma once

#include <string>

#include "sandbox/vmm/snapshot.h"

namespace mailcell::sandbox {

// `key` is a digest of all that the template depends on. Keeps only the newest few.
Status StoreTemplate(const std::string& image_dir, const std::string& key,
                     const vmm::Snapshot& snapshot);
// Gives a sealed snapshot, or kMalformed if the file is damaged.
Result<vmm::Snapshot> LoadTemplate(const std::string& image_dir, const std::string& key,
                                   std::size_t memory_bytes);

}  // namespace mailcell::sandbox
