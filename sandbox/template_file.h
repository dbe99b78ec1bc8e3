// Templates kept on disk beside their image, so that a command need not boot a guest first.
// A file holds the guest's memory, sparse, then the state of its devices, then a checksum.
#pragma once

#include <string>

#include "sandbox/vmm/vmm.h"

namespace mailcell {

// After this no process can write to the snapshot or change its size.
Status SealSnapshot(const Snapshot& snapshot);

// `key` is a digest of all that the template depends on. Keeps only the newest few.
Status StoreTemplate(const std::string& image_dir, const std::string& key,
                     const Snapshot& snapshot);
// Gives a sealed snapshot, or kMalformed if the file is damaged.
Result<Snapshot> LoadTemplate(const std::string& image_dir, const std::string& key,
                              std::size_t memory_bytes);

}  // namespace mailcell
