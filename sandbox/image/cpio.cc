#include "sandbox/image/cpio.h"

#include <sys/stat.h>

#include <fmt/core.h>

#include "base/files.h"

namespace mailcell::sandbox::image {

void CpioWriter::AddDirectory(const std::string& path, unsigned permissions) {
  Add(path, {.mode = S_IFDIR | permissions});
}

void CpioWriter::AddFile(const std::string& path, std::string_view content, unsigned permissions) {
  Add(path, {.mode = S_IFREG | permissions, .content = content});
}

void CpioWriter::AddLink(const std::string& path, std::string_view target) {
  Add(path, {.mode = S_IFLNK | 0777, .content = target});
}

void CpioWriter::AddCharacterDevice(const std::string& path, unsigned major, unsigned minor) {
  Add(path, {.mode = S_IFCHR | 0600, .major = major, .minor = minor});
}

std::string CpioWriter::Finish() && {
  Append("TRAILER!!!", {});
  return std::move(archive_);
}

void CpioWriter::Add(const std::string& path, const Entry& entry) {
  if (!paths_.insert(path).second) return;
  AddDirectory(DirectoryOf(path));
  Append(std::string_view(path).substr(1), entry);
}

void CpioWriter::Append(std::string_view name, const Entry& entry) {
  const auto pad = [&] { archive_.append((4 - archive_.size() % 4) % 4, '\0'); };
  // Inode, mode, owner, group, links, date, size, device, device named, name's size, checksum.
  archive_ += fmt::format(
      "070701{1:08x}{2:08x}{0:08x}{0:08x}{3:08x}{0:08x}{4:08x}{0:016x}"
      "{5:08x}{6:08x}{7:08x}{0:08x}",
      0, paths_.size(), entry.mode, 1, entry.content.size(), entry.major, entry.minor,
      name.size() + 1);
  archive_.append(name).push_back('\0');
  pad();
  archive_ += entry.content;
  pad();
}

}  // namespace mailcell::sandbox::image
