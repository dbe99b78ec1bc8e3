#include "sandbox/image/builder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

#include "base/crypto.h"
#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "base/protocol/layout.h"
#include "base/text.h"
#include "sandbox/image/cpio.h"
#include "sandbox/image/inputs.h"
#include "sandbox/image/kernel_package.h"

namespace mailcell::sandbox::image {
namespace {

constexpr const char* kBusyBox = "/bin/busybox";

// The paths at which the dynamic loader will look, the loader's own among them.
Result<std::vector<std::string>> LibrariesOf(const std::string& program) {
  ASSIGN_OR_RETURN(const Output ldd,
                   RunCommand({.argv = {"ldd", program},
                               .environment = std::vector<std::string>{"PATH=/usr/bin:/bin"}},
                              "", std::chrono::minutes(1)));
  if (!ldd.exit.succeeded() && !Contains(ldd.err, "not a dynamic executable")) {
    return Fail(Code::kFailed, "ldd {}: {}", ldd.exit.Describe(), Trim(ldd.err));
  }
  std::vector<std::string> libraries;
  for (const std::string_view line : Split(ldd.out, '\n')) {
    if (Contains(line, "not found")) {
      return Fail(Code::kNotFound, "{} lacks a library: {}", program, Trim(line));
    }
    for (const std::string_view word : Split(Trim(line), ' ')) {
      if (word.starts_with('/')) libraries.emplace_back(word);
    }
  }
  return libraries;
}

// The data that the parsers read, from a list of files and directories that the build provides.
Result<std::vector<std::string>> ParserData() {
  ASSIGN_OR_RETURN(const std::string list, ReadFile(BesideProgram("guest-files.txt")));
  std::vector<std::string> files;
  for (const std::string_view line : Split(list, '\n')) {
    if (!line.starts_with('/')) continue;
    const std::string path(Trim(line));
    if (!IsDirectory(path)) {
      files.push_back(path);
      // A library that the guest opens only on demand needs its own libraries too.
      if (Contains(BaseName(path), ".so") || path == kBusyBox) {
        ASSIGN_OR_RETURN(const std::vector<std::string> needed, LibrariesOf(path));
        files.insert(files.end(), needed.begin(), needed.end());
      }
      continue;
    }
    ASSIGN_OR_RETURN(const std::vector<std::string> tree, ListTree(path));
    files.insert(files.end(), tree.begin(), tree.end());
  }
  return files;
}

Status AddHostFiles(CpioWriter& root, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
    root.AddFile(path, bytes, access(path.c_str(), X_OK) == 0 ? 0755 : 0644);
  }
  return {};
}

// Not every build of BusyBox runs its applets without links to them.
Status AddAppletLinks(CpioWriter& root) {
  ASSIGN_OR_RETURN(const std::string applets, OutputOf({.argv = {kBusyBox, "--list"}}));
  for (const std::string_view applet : Split(applets, '\n')) {
    root.AddLink(fmt::format("/bin/{}", applet), kBusyBox);
  }
  return {};
}

// A build that was killed leaves its download or half a file behind.
void RemoveLeftovers(const std::string& directory) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::directory_iterator it(directory, error), end; !error && it != end; it.increment(error)) {
    const std::string name = it->path().filename();
    if (std::error_code ignored; name.starts_with(".partial-") || name == ".download") {
      fs::remove_all(it->path(), ignored);
    }
  }
}

}  // namespace

Result<Fd> LockImageDirectory(const std::string& directory) {
  RETURN_IF_ERROR(MakeDirectories(directory));
  // Not the directory itself, which any user could lock.
  Result<Fd> lock = OpenFile(directory + "/.lock", O_RDWR | O_CREAT | O_NOFOLLOW, 0600);
  if (!lock.ok()) {
    return Fail(Code::kFailed, "{}; run this as the directory's owner, or set sandbox.image_dir",
                lock.error().message);
  }
  if (flock(lock->get(), LOCK_EX | LOCK_NB) != 0) {
    Tell("waiting for another build of the image");
    if (TEMP_FAILURE_RETRY(flock(lock->get(), LOCK_EX)) != 0) return SystemError("lock", directory);
  }
  RemoveLeftovers(directory);
  return lock;
}

std::string ShippedGuestProgram() { return BesideProgram("mailcell-guest"); }

Result<Image> BuildImage(const ImageRecipe& recipe) {
  const std::string program =
      recipe.guest_program.empty() ? ShippedGuestProgram() : AbsolutePath(recipe.guest_program);
  const std::string model_path = BesideProgram("support.model");
  ASSIGN_OR_RETURN(std::vector<std::string> files, LibrariesOf(program));
  ASSIGN_OR_RETURN(const std::vector<std::string> data, ParserData());
  files.insert(files.end(), data.begin(), data.end());
  // Noted before any is read, so that an update meanwhile leaves the image outdated.
  ASSIGN_OR_RETURN(std::vector<ImageInput> inputs, InputsBehind(files));
  for (const std::string& own : {program, model_path, BesideProgram("guest-files.txt")}) {
    ASSIGN_OR_RETURN(inputs.emplace_back(), FileInput(own));
  }
  ASSIGN_OR_RETURN(const std::string init, ReadFile(program));
  ASSIGN_OR_RETURN(const std::string model, ReadFile(model_path));

  const std::string downloads = recipe.directory + "/.download";
  RETURN_IF_ERROR(MakeDirectories(downloads));
  ASSIGN_OR_RETURN(const TemporaryDirectory scratch, TemporaryDirectory::Make(downloads));
  ASSIGN_OR_RETURN(const GuestKernel kernel, recipe.kernel_package.empty()
                                                 ? LatestKernel(recipe.directory, scratch.path())
                                                 : UnpackKernel(recipe.kernel_package));
  inputs.push_back({ImageInput::Kind::kKernel, kernel.package.name, kernel.package.version});

  CpioWriter root;
  root.AddCharacterDevice("/dev/console", 5, 1);
  root.AddDirectory("/proc");
  root.AddDirectory("/tmp", 01777);
  root.AddDirectory(kGuestModuleDirectory);
  root.AddFile("/init", init, 0755);
  root.AddFile(kGuestModelPath, model, 0644);
  int position = 0;
  for (const KernelModule& module : kernel.modules) {
    root.AddFile(fmt::format("{}/{:02}-{}.ko", kGuestModuleDirectory, position++, module.name),
                 module.bytes, 0644);
  }
  RETURN_IF_ERROR(AddHostFiles(root, files));
  RETURN_IF_ERROR(AddAppletLinks(root));

  ASSIGN_OR_RETURN(Image image, InstallImage({.directory = recipe.directory,
                                              .kernel_release = kernel.release,
                                              .guest_sha256 = Sha256Hex(init),
                                              .inputs = std::move(inputs)},
                                             kernel.image, std::move(root).Finish(), recipe.trial));
  RETURN_IF_ERROR(KeepKernelPackage(kernel.package, recipe.directory));
  return image;
}

}  // namespace mailcell::sandbox::image
