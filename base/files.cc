#include "base/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "base/fd.h"

namespace mailcell {
namespace {

namespace fs = std::filesystem;

Error CannotList(const std::string& path, const std::error_code& error) {
  errno = error.value();
  return SystemError("list", path);
}

}  // namespace

Result<std::string> ReadFile(const std::string& path, std::size_t max_bytes) {
  ASSIGN_OR_RETURN(const Fd file, OpenFile(path, O_RDONLY));
  auto content = ReadToEnd(file.get(), max_bytes);
  if (!content.ok()) return content.error().In(path);
  return content;
}

Status ReplaceFile(const std::string& path, std::string_view content, unsigned mode) {
  return ReplaceFileWith(path, mode, [&](int fd) { return WriteAll(fd, content); });
}

Status ReplaceFileWith(const std::string& path, unsigned mode,
                       const std::function<Status(int)>& fill) {
  std::string scratch = DirectoryOf(path) + "/.partial-XXXXXX";
  const Fd file(mkostemp(scratch.data(), O_CLOEXEC));
  if (!file.valid()) return SystemError("write", path);
  Status status = fill(file.get());
  if (!status.ok()) {
    status = status.error().In(path);
  } else if (fchmod(file.get(), mode) != 0 || fsync(file.get()) != 0 ||
             rename(scratch.c_str(), path.c_str()) != 0) {
    status = SystemError("write", path);
  }
  if (!status.ok()) unlink(scratch.c_str());
  return status;
}

bool Exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool IsDirectory(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool IsRegularFile(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

Status MakeDirectories(const std::string& path, unsigned mode) {
  if (IsDirectory(path)) return {};
  if (const std::string parent = DirectoryOf(path); parent != path) {
    RETURN_IF_ERROR(MakeDirectories(parent));
  }
  if (mkdir(path.c_str(), mode) == 0) {
    if (chmod(path.c_str(), mode) == 0) return {};
  } else if (errno == EEXIST && IsDirectory(path)) {
    return {};
  }
  return SystemError("make the directory", path);
}

Result<std::vector<std::string>> ListDirectory(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator it(path, error), end; !error && it != end; it.increment(error)) {
    std::string name = it->path().filename();
    if (!name.starts_with('.')) names.push_back(std::move(name));
  }
  if (error) return CannotList(path, error);
  std::ranges::sort(names);
  return names;
}

Result<std::vector<std::string>> ListTree(const std::string& path) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator it(path, error), end; !error && it != end;
       it.increment(error)) {
    if (std::error_code dangling; it->is_regular_file(dangling)) files.push_back(it->path());
  }
  if (error) return CannotList(path, error);
  std::ranges::sort(files);
  return files;
}

std::string DirectoryOf(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string BaseName(const std::string& path) { return fs::path(path).filename(); }

std::string AbsolutePath(const std::string& path, const std::string& base) {
  std::error_code ignored;
  std::string absolute = fs::absolute(fs::path(base) / path, ignored).lexically_normal();
  if (absolute.size() > 1 && absolute.ends_with('/')) absolute.pop_back();
  return absolute;
}

std::string ProgramPath() {
  // Read once: after an upgrade replaces the file, the link ends in " (deleted)".
  static const std::string path = [] {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored).string();
  }();
  return path;
}

std::string BesideProgram(std::string_view name) {
  return fmt::format("{}/{}", DirectoryOf(ProgramPath()), name);
}

Result<FileContent> FileContent::Open(const std::string& path) {
  FileContent content;
  if (path == "-" || !IsRegularFile(path)) {
    ASSIGN_OR_RETURN(std::string bytes,
                     path == "-" ? ReadToEnd(STDIN_FILENO, kLargestFile) : ReadFile(path));
    const auto owner = std::make_shared<std::string>(std::move(bytes));
    content.bytes_ = *owner;
    content.owner_ = owner;
    return content;
  }
  ASSIGN_OR_RETURN(const Fd file, OpenFile(path, O_RDONLY));
  const auto size = static_cast<std::size_t>(std::max<off_t>(0, lseek(file.get(), 0, SEEK_END)));
  if (size == 0) return content;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) return SystemError("read", path);
  content.owner_.reset(start, [size](void* mapped) { munmap(mapped, size); });
  content.bytes_ = {static_cast<const char*>(start), size};
  return content;
}

Result<TemporaryDirectory> TemporaryDirectory::Make(const std::string& parent) {
  const char* tmpdir = std::getenv("TMPDIR");
  const std::string fallback = tmpdir != nullptr && *tmpdir != '\0' ? tmpdir : "/tmp";
  std::string path = (parent.empty() ? fallback : parent) + "/mailcell-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return SystemError("make the directory", path);
  return TemporaryDirectory(std::move(path));
}

TemporaryDirectory::TemporaryDirectory(TemporaryDirectory&& other) noexcept
    : path_(std::move(other.path_)), keep_(std::exchange(other.keep_, true)) {}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  if (!keep_) fs::remove_all(path_, ignored);
}

}  // namespace mailcell
