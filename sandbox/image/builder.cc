#include "sandbox/image/builder.h"

#include <unistd.h>

#include "base/crypto.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "sandbox/image/cpio.h"
#include "sandbox/image/kernel_package.h"
#include "sandbox/protocol/layout.h"

namespace mailcell {
namespace {

// The paths at which the dynamic loader will look, the loader's own among them.
Result<std::vector<std::string>> LibrariesOf(const std::string& program) {
  ASSIGN_OR_RETURN(const std::string listing,
                   OutputOf({.argv = {"ldd", program},
                             .environment = std::vector<std::string>{"PATH=/usr/bin:/bin"}}));
  std::vector<std::string> libraries;
  for (const std::string_view line : Split(listing, '\n')) {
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
      if (Contains(BaseName(path), ".so")) {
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

}  // namespace

std::string ShippedGuestProgram() { return BesideProgram("mailcell-guest"); }

Result<Image> BuildImage(const ImageRecipe& recipe) {
  const std::string program =
      recipe.guest_program.empty() ? ShippedGuestProgram() : AbsolutePath(recipe.guest_program);
  ASSIGN_OR_RETURN(const std::string init, ReadFile(program));
  ASSIGN_OR_RETURN(const std::string model, ReadFile(BesideProgram("support.model")));
  ASSIGN_OR_RETURN(const std::vector<std::string> libraries, LibrariesOf(program));
  ASSIGN_OR_RETURN(const std::vector<std::string> data, ParserData());

  RETURN_IF_ERROR(MakeDirectories(recipe.directory));
  std::string package = recipe.kernel_package;
  if (package.empty()) {
    ASSIGN_OR_RETURN(package, FetchKernelPackage(recipe.directory));
  }
  ASSIGN_OR_RETURN(const GuestKernel kernel, UnpackKernel(package));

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
  RETURN_IF_ERROR(AddHostFiles(root, libraries));
  RETURN_IF_ERROR(AddHostFiles(root, data));

  return InstallImage({.directory = recipe.directory,
                       .kernel_release = kernel.release,
                       .guest_sha256 = Sha256Hex(init)},
                      kernel.image, std::move(root).Finish());
}

}  // namespace mailcell
