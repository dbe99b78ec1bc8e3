#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace mailcell {

inline constexpr std::size_t kLargestFile = std::size_t{1} << 30;

Result<std::string> ReadFile(const std::string& path, std::size_t max_bytes = kLargestFile);
// Readers, and the disk after a crash, see either the old file or the whole new one.
Status ReplaceFile(const std::string& path, std::string_view content, unsigned mode = 0644);
// The same, with the content written by `fill` to the descriptor that it is given.
Status ReplaceFileWith(const std::string& path, unsigned mode,
                       const std::function<Status(int)>& fill);

bool Exists(const std::string& path);
bool IsDirectory(const std::string& path);
bool IsRegularFile(const std::string& path);
// Makes the missing parents too. Only the last directory gets `mode`, and only if it is new.
Status MakeDirectories(const std::string& path, unsigned mode = 0755);
// The names in a directory, sorted, without those that begin with a dot.
Result<std::vector<std::string>> ListDirectory(const std::string& path);
// The paths of all regular files below a directory, sorted.
Result<std::vector<std::string>> ListTree(const std::string& path);

std::string DirectoryOf(const std::string& path);
std::string BaseName(const std::string& path);
// `path`, made absolute from `base`, or from the working directory if `base` is empty.
std::string AbsolutePath(const std::string& path, const std::string& base = {});
// The file of the running program.
std::string ProgramPath();
// The file called `name` in the running program's directory.
std::string BesideProgram(std::string_view name);

// The content of a file of any size. A regular file is mapped, and anything else is read.
class FileContent {
 public:
  // "-" is stdin.
  static Result<FileContent> Open(const std::string& path);
  std::string_view bytes() const { return bytes_; }

 private:
  std::shared_ptr<const void> owner_;
  std::string_view bytes_;
};

// A private directory that is removed, with all it holds, when this goes.
class TemporaryDirectory {
 public:
  // Under `parent`, or else under $TMPDIR or /tmp.
  static Result<TemporaryDirectory> Make(const std::string& parent = {});
  TemporaryDirectory(TemporaryDirectory&& other) noexcept;
  TemporaryDirectory& operator=(TemporaryDirectory&&) = delete;
  ~TemporaryDirectory();

  const std::string& path() const { return path_; }
  void Keep() { keep_ = true; }

 private:
  explicit TemporaryDirectory(std::string path) : path_(std::move(path)) {}

  std::string path_;
  bool keep_ = false;
};

}  // namespace mailcell
