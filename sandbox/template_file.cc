#include "sandbox/template_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "base/files.h"

namespace mailcell::sandbox {
namespace {

constexpr std::size_t kTemplatesKept = 3;
constexpr off_t kChecksumBytes = 16;

std::string DirectoryFor(const std::string& image_dir) { return image_dir + "/templates"; }

off_t SizeOf(int fd) {
  struct stat file {};
  return fstat(fd, &file) == 0 ? file.st_size : 0;
}

// Copies a template's parts, leaving holes as holes, and sums up what it has copied. The sum is
// against rot and not forgery, and must be quick: every command that needs a cell pays for it.
class SparseCopier {
 public:
  // The range [begin, end) of `from` goes to the position `to_begin`.
  Status Copy(int from, off_t begin, off_t end, int to, off_t to_begin) {
    if (ftruncate(to, to_begin + end - begin) != 0) return SystemError("copy the template");
    Add(static_cast<std::uint64_t>(end - begin));
    for (off_t at = begin; at < end;) {
      at = lseek(from, at, SEEK_DATA);
      if (at < 0) return errno == ENXIO ? Status() : SystemError("copy the template");
      const off_t data_end = std::min(end, lseek(from, at, SEEK_HOLE));
      if (at >= data_end) break;
      at -= (at - begin) % kPage;  // A file system's blocks may be smaller.
      while (at < data_end) {
        const off_t pages = (data_end - at + kPage - 1) / kPage;
        const off_t size = std::min({pages * kPage, end - at, kChunk});
        RETURN_IF_ERROR(CopyChunk(from, at, size, to, to_begin + at - begin));
        AddPages({buffer_.data(), static_cast<std::size_t>(size)}, at - begin);
        at += size;
      }
    }
    return {};
  }

  std::string checksum() const { return fmt::format("{:016x}", sum_); }

 private:
  static constexpr off_t kPage = 4096;
  static constexpr off_t kChunk = 64 * kPage;

  Status CopyChunk(int from, off_t at, off_t size, int to, off_t to_at) {
    const auto count = static_cast<std::size_t>(size);
    errno = EIO;  // For a file that ends early.
    if (pread(from, buffer_.data(), count, at) != size) return SystemError("read the template");
    if (lseek(to, to_at, SEEK_SET) < 0) return SystemError("copy the template");
    return WriteAll(to, {buffer_.data(), count});
  }

  // A page of zeros counts as a hole does, since a copy of the file may turn one into the other.
  void AddPages(std::string_view bytes, off_t position) {
    static const std::string zeros(kPage, '\0');
    for (; !bytes.empty(); position += kPage) {
      const std::string_view page = bytes.substr(0, kPage);
      bytes.remove_prefix(page.size());
      if (zeros.starts_with(page)) continue;
      Add(static_cast<std::uint64_t>(position));
      Add(XXH3_64bits(page.data(), page.size()));
    }
  }

  void Add(std::uint64_t value) { sum_ = XXH3_64bits_withSeed(&value, sizeof value, sum_); }

  std::vector<char> buffer_ = std::vector<char>(kChunk);
  std::uint64_t sum_ = 0;
};

void RemoveOldest(const std::string& directory) {
  const Result<std::vector<std::string>> names = ListDirectory(directory);
  if (!names.ok()) return;
  std::vector<std::pair<time_t, std::string>> by_age;
  for (const std::string& name : *names) {
    const std::string path = fmt::format("{}/{}", directory, name);
    const bool is_key =
        name.size() == 64 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (struct stat file{}; is_key && stat(path.c_str(), &file) == 0)
      by_age.emplace_back(file.st_mtime, path);
  }
  std::ranges::sort(by_age, std::greater());
  for (std::size_t i = kTemplatesKept; i < by_age.size(); ++i) unlink(by_age[i].second.c_str());
}

}  // namespace

Status StoreTemplate(const std::string& image_dir, const std::string& key,
                     const vmm::Snapshot& snapshot) {
  const std::string directory = DirectoryFor(image_dir);
  RETURN_IF_ERROR(MakeDirectories(directory));
  const auto fill = [&](int file) -> Status {
    const off_t memory_size = SizeOf(snapshot.memory.get());
    const off_t devices_size = SizeOf(snapshot.devices.get());
    SparseCopier copier;
    RETURN_IF_ERROR(copier.Copy(snapshot.memory.get(), 0, memory_size, file, 0));
    RETURN_IF_ERROR(copier.Copy(snapshot.devices.get(), 0, devices_size, file, memory_size));
    lseek(file, 0, SEEK_END);
    return WriteAll(file, copier.checksum());
  };
  RETURN_IF_ERROR(ReplaceFileWith(directory + '/' + key, 0644, fill));
  RemoveOldest(directory);
  return {};
}

Result<vmm::Snapshot> LoadTemplate(const std::string& image_dir, const std::string& key,
                                   std::size_t memory_bytes) {
  ASSIGN_OR_RETURN(const Fd file, OpenFile(DirectoryFor(image_dir) + '/' + key, O_RDONLY));
  const auto memory_size = static_cast<off_t>(memory_bytes);
  const off_t size = SizeOf(file.get()) - kChecksumBytes;
  if (size <= memory_size) return Fail(Code::kMalformed, "the stored template is cut short");
  ASSIGN_OR_RETURN(vmm::Snapshot snapshot, vmm::MakeEmptySnapshot(memory_bytes));
  SparseCopier copier;
  RETURN_IF_ERROR(copier.Copy(file.get(), 0, memory_size, snapshot.memory.get(), 0));
  RETURN_IF_ERROR(copier.Copy(file.get(), memory_size, size, snapshot.devices.get(), 0));
  lseek(file.get(), size, SEEK_SET);
  ASSIGN_OR_RETURN(const std::string checksum, ReadUpTo(file.get(), kChecksumBytes));
  if (checksum != copier.checksum()) {
    return Fail(Code::kMalformed, "the stored template does not match its checksum");
  }
  RETURN_IF_ERROR(vmm::SealSnapshot(snapshot));
  return snapshot;
}

}  // namespace mailcell::sandbox
