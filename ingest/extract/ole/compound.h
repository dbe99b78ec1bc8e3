// Compound files (MS-CFB): the small file system inside doc, xls, ppt, msg and msi.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace mailcell::ingest::extract::ole {

// Names are in lower case, since Windows ignores their case.
struct Storage {
  std::string name;
  std::string class_id;  // 16 bytes, or none.
  std::map<std::string, std::string, std::less<>> streams;
  std::vector<Storage> storages;
  bool damaged = false;  // Something in it, at any depth, could not be loaded.

  bool Has(std::string_view stream) const { return streams.contains(stream); }
  // Empty if there is none.
  std::string_view Stream(std::string_view stream) const;
  // Null if there is none.
  const Storage* Find(std::string_view storage) const;
};

Status LoadCompoundLibrary();

// The result holds no more bytes than the file does, however its streams overlap.
Result<Storage> ParseCompound(std::string_view bytes);
// Makes a file of what was embedded in another.
std::string WriteCompound(const Storage& root);

}  // namespace mailcell::ingest::extract::ole
