// Which reader takes which file. Each family of formats has a folder, and knows its own by content.
#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"
#include "ingest/extract/extraction.h"

namespace mailcell {

struct Format {
  std::string_view type;    // The reader may give a more exact one.
  Reader reader = nullptr;  // Null for a type that we know and do not read.
};

Format FormatOf(const File& file, const Extraction& extraction);
// Loads the libraries' data, and checks that each of them works in this file system.
Status LoadReaders();

// These run outside confinement, so they compare signatures and parse nothing.
std::optional<Format> ArchiveFormatOf(std::string_view bytes);
std::optional<Format> OfficeFormatOf(std::string_view bytes);
std::optional<Format> OleFormatOf(std::string_view bytes);
std::optional<Format> PageFormatOf(std::string_view bytes);
// Takes whatever the others do not.
Format TextFormatOf(const File& file, const Extraction& extraction);

Status LoadArchiveReaders();
Status LoadOleReaders();
Status LoadPageReaders();

}  // namespace mailcell
