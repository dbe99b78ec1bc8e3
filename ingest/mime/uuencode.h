// The way of attaching files before MIME, which scripts and old business systems still use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::ingest::mime {

struct UuencodedFile {
  std::string_view name;
  std::string_view block;  // From its "begin" line to its end.
};

// At most `max_files` of those that stand in `text`, in order. They point into it.
std::vector<UuencodedFile> FindUuencodedFiles(std::string_view text, std::size_t max_files);

std::string DecodeUuencode(std::string_view block);

}  // namespace mailcell::ingest::mime
