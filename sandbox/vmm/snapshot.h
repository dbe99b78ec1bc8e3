#pragma once

#include <cstddef>

#include "base/fd.h"

namespace mailcell::sandbox::vmm {

// Two memory files. Once sealed, no process can change them, whatever descriptor it holds (G3).
struct Snapshot {
  Fd memory;
  Fd devices;
};

// The name of a template's memory file, by which its mapping in a VMM is found.
inline constexpr const char* kTemplateMemoryName = "mailcell-template";

Result<Snapshot> MakeEmptySnapshot(std::size_t memory_bytes);
// With positions and locks of its own, which no two VMMs may share.
Result<Snapshot> ReopenForReading(const Snapshot& snapshot);
// After this no process can write to the snapshot or change its size.
Status SealSnapshot(const Snapshot& snapshot);

// Copies what is no hole among the first `size` bytes of `from`, to `to` from `offset` on.
Status CopyPages(const Fd& from, std::size_t size, const Fd& to, std::size_t offset = 0);
// The whole memory of a guest that made `changes` to `base`, sealed.
Result<Snapshot> Overlay(const Snapshot& base, const Snapshot& changes, std::size_t size);

}  // namespace mailcell::sandbox::vmm
