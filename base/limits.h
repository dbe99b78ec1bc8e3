#pragma once

#include <chrono>
#include <cstddef>

#include "base/time.h"

namespace mailcell {

// How much of one message a cell reads. Past any limit but the first, the file in question gets
// the status `limit` and the rest of the message is still read.
struct Limits {
  std::size_t message_bytes = 64 << 20;           // A larger message is not given to a cell.
  std::size_t parts = 1000;                       // MIME parts and archive members, in all.
  std::size_t depth = 20;                         // Containers within containers.
  std::size_t expanded_bytes = 256 << 20;         // All that is decompressed, in all.
  std::size_t pages = 500;                        // Of one document.
  std::size_t text_bytes = 4 << 20;               // All text in the report, in all.
  Duration file_time = std::chrono::seconds(30);  // For one attachment.
};

}  // namespace mailcell
