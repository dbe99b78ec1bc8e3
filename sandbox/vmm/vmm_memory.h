// The memory of a running VMM, through /proc. Pages are moved here and never looked into (G2).
#pragma once

#include <cstddef>

#include "base/fd.h"

namespace mailcell::sandbox::vmm {

// What it does not share with its template or its libraries.
Result<std::size_t> PrivateBytesOf(int pid);

// The VMM must map a template of `size` bytes privately, and its guest must stand still. `pages`
// is a sparse file of that size.
Status ReadChangedPages(int pid, std::size_t size, const Fd& pages);
Status WriteChangedPages(int pid, std::size_t size, const Fd& pages);

}  // namespace mailcell::sandbox::vmm
