#pragma once

#include <set>
#include <string>
#include <string_view>

namespace mailcell::sandbox::image {

// Writes an initramfs: a cpio archive in the "newc" format. All belongs to root and has no date,
// so building needs no privilege and equal input gives equal bytes. Paths are absolute; missing
// parent directories are added, and a path given twice keeps its first entry.
class CpioWriter {
 public:
  void AddDirectory(const std::string& path, unsigned permissions = 0755);
  void AddFile(const std::string& path, std::string_view content, unsigned permissions);
  void AddLink(const std::string& path, std::string_view target);
  void AddCharacterDevice(const std::string& path, unsigned major, unsigned minor);
  std::string Finish() &&;

 private:
  struct Entry {
    unsigned mode = 0;
    std::string_view content;
    unsigned major = 0;
    unsigned minor = 0;
  };

  void Add(const std::string& path, const Entry& entry);
  void Append(std::string_view name, const Entry& entry);

  std::set<std::string> paths_{"/"};
  std::string archive_;
};

}  // namespace mailcell::sandbox::image
