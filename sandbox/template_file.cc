#include "sandbox/template_file.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/files.h"

namespace mailcell {
namespace {

constexpr std::size_t kTemplatesKept = 3;

std::string DirectoryFor(const std::string& image_dir) { return image_dir + "/templates"; }

off_t SizeOf(int fd) {
  struct stat file {};
  return fstat(fd, &file) == 0 ? file.st_size : 0;
}

// Copies the range [begin, end) of `from` to the position `to_begin`, leaving holes as holes.
Status CopySparse(int from, off_t begin, off_t end, int to, off_t to_begin) {
  if (ftruncate(to, to_begin + end - begin) != 0) return SystemError("copy the template");
  for (off_t at = begin; at < end;) {
    at = lseek(from, at, SEEK_DATA);
    if (at < 0) return errno == ENXIO ? Status() : SystemError("copy the template");
    const off_t data_end = std::min(end, lseek(from, at, SEEK_HOLE));
    lseek(to, to_begin + at - begin, SEEK_SET);
    while (at < data_end) {
      if (TEMP_FAILURE_RETRY(sendfile(to, from, &at, static_cast<size_t>(data_end - at))) <= 0) {
        return SystemError("copy the template");
      }
    }
  }
  return {};
}

void RemoveOldest(const std::string& directory) {
  const Result<std::vector<std::string>> paths = ListTree(directory);
  if (!paths.ok()) return;
  std::vector<std::pair<time_t, std::string>> by_age;
  for (const std::string& path : *paths) {
    if (struct stat file{}; stat(path.c_str(), &file) == 0)
      by_age.emplace_back(file.st_mtime, path);
  }
  std::ranges::sort(by_age, std::greater());
  for (std::size_t i = kTemplatesKept; i < by_age.size(); ++i) unlink(by_age[i].second.c_str());
}

}  // namespace

Status SealSnapshot(const Snapshot& snapshot) {
  for (const Fd* file : {&snapshot.memory, &snapshot.devices}) {
    if (fcntl(file->get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) !=
        0) {
      return SystemError("seal the template");
    }
  }
  return {};
}

Status StoreTemplate(const std::string& image_dir, const std::string& key,
                     const Snapshot& snapshot) {
  const std::string directory = DirectoryFor(image_dir);
  RETURN_IF_ERROR(MakeDirectories(directory));
  const auto fill = [&](int file) -> Status {
    const off_t memory_size = SizeOf(snapshot.memory.get());
    RETURN_IF_ERROR(CopySparse(snapshot.memory.get(), 0, memory_size, file, 0));
    return CopySparse(snapshot.devices.get(), 0, SizeOf(snapshot.devices.get()), file, memory_size);
  };
  RETURN_IF_ERROR(ReplaceFileWith(directory + '/' + key, 0644, fill));
  RemoveOldest(directory);
  return {};
}

Result<Snapshot> LoadTemplate(const std::string& image_dir, const std::string& key,
                              std::size_t memory_bytes) {
  ASSIGN_OR_RETURN(const Fd file, OpenFile(DirectoryFor(image_dir) + '/' + key, O_RDONLY));
  const auto memory_size = static_cast<off_t>(memory_bytes);
  const off_t size = SizeOf(file.get());
  if (size <= memory_size) return Fail(Code::kMalformed, "the stored template is cut short");
  Snapshot snapshot;
  ASSIGN_OR_RETURN(snapshot.memory, MakeMemoryFile("mailcell-template"));
  ASSIGN_OR_RETURN(snapshot.devices, MakeMemoryFile("mailcell-devices"));
  RETURN_IF_ERROR(CopySparse(file.get(), 0, memory_size, snapshot.memory.get(), 0));
  RETURN_IF_ERROR(CopySparse(file.get(), memory_size, size, snapshot.devices.get(), 0));
  RETURN_IF_ERROR(SealSnapshot(snapshot));
  return snapshot;
}

}  // namespace mailcell
