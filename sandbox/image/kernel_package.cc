#include "sandbox/image/kernel_package.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell {
namespace {

constexpr const char* kMetapackage = "linux-image-cloud-amd64";
constexpr const char* kKernelAdvice = "run `apt-get update`, or pass a package with --kernel";

Result<std::string> CurrentKernelPackage() {
  const Result<std::string> listing =
      OutputOf({.argv = {"env", "LC_ALL=C", "apt-cache", "depends", kMetapackage}});
  for (std::string_view rest = listing.ok() ? std::string_view(*listing) : ""; !rest.empty();) {
    const std::vector<std::string_view> words = Split(TakeLine(rest), ' ');
    if (words.size() == 2 && words[0] == "Depends:" && words[1].starts_with("linux-image-")) {
      return std::string(words[1]);
    }
  }
  return Fail(Code::kNotFound, "apt does not know the package {}; {}", kMetapackage, kKernelAdvice);
}

class ModuleCollector {
 public:
  explicit ModuleCollector(const std::vector<std::string>& files) {
    for (const std::string& path : files) {
      const std::string name = BaseName(path);
      if (name.ends_with(".ko") || name.ends_with(".ko.xz")) {
        paths_[Canonical(name.substr(0, name.find('.')))] = path;
      }
    }
  }

  // A module with no file is built into the kernel, or the trial boot will say that it is not.
  Status Add(std::string_view wanted) {
    const auto found = paths_.extract(Canonical(wanted));
    if (found.empty()) return {};
    const std::string& path = found.mapped();
    ASSIGN_OR_RETURN(std::string bytes, path.ends_with(".xz")
                                            ? OutputOf({.argv = {"xz", "-dc", path}})
                                            : ReadFile(path));
    for (const std::string_view dependency : DependenciesOf(bytes)) {
      RETURN_IF_ERROR(Add(dependency));
    }
    modules_.push_back({found.key(), std::move(bytes)});
    return {};
  }

  std::vector<KernelModule> Take() && { return std::move(modules_); }

 private:
  static std::string Canonical(std::string_view name) { return ReplaceAll(name, "-", "_"); }

  // The package has no modules.dep; each module lists its own in a string.
  static std::vector<std::string_view> DependenciesOf(std::string_view module) {
    using namespace std::string_view_literals;
    constexpr std::string_view kKey = "\0depends="sv;
    const std::size_t at = module.find(kKey);
    if (at == std::string_view::npos) return {};
    module.remove_prefix(at + kKey.size());
    return Split(module.substr(0, module.find('\0')), ',');
  }

  std::map<std::string, std::string> paths_;
  std::vector<KernelModule> modules_;
};

}  // namespace

Result<std::string> FetchKernelPackage(const std::string& directory) {
  ASSIGN_OR_RETURN(const std::string package, CurrentKernelPackage());
  ASSIGN_OR_RETURN(const TemporaryDirectory elsewhere, TemporaryDirectory::Make(directory));
  // Prints the address and then the file's name, which holds the version.
  ASSIGN_OR_RETURN(const std::string source,
                   OutputOf({.argv = {"apt-get", "download", "--print-uris", package},
                             .directory = elsewhere.path()}));
  const std::vector<std::string_view> words = Split(source, ' ');
  if (words.size() < 2) {
    return Fail(Code::kNotFound, "apt has no source for {}; {}", package, kKernelAdvice);
  }
  const std::string name(words[1]);
  std::string path = directory + '/' + name;
  if (Exists(path)) return path;

  Tell(fmt::format("downloading {}", package));
  const auto download =
      OutputOf({.argv = {"apt-get", "download", package}, .directory = elsewhere.path()});
  if (!download.ok()) return Fail(Code::kFailed, "{}; {}", download.error().message, kKernelAdvice);
  ASSIGN_OR_RETURN(const std::vector<std::string> older, ListDirectory(directory));
  for (const std::string& file : older) {
    if (file.ends_with(".deb")) unlink(fmt::format("{}/{}", directory, file).c_str());
  }
  if (rename((elsewhere.path() + '/' + name).c_str(), path.c_str()) != 0) {
    return SystemError("keep", path);
  }
  return path;
}

Result<GuestKernel> UnpackKernel(const std::string& package_file) {
  ASSIGN_OR_RETURN(const TemporaryDirectory tree, TemporaryDirectory::Make());
  RETURN_IF_ERROR(OutputOf({.argv = {"dpkg-deb", "-x", AbsolutePath(package_file), tree.path()}}));
  ASSIGN_OR_RETURN(const std::vector<std::string> files, ListTree(tree.path()));

  const std::string prefix = tree.path() + "/boot/vmlinuz-";
  const auto image = std::ranges::find_if(
      files, [&](const std::string& path) { return path.starts_with(prefix); });
  if (image == files.end()) {
    return Fail(Code::kMalformed, "{} holds no kernel; it may be only a metapackage", package_file);
  }
  GuestKernel kernel{.release = image->substr(prefix.size())};
  ASSIGN_OR_RETURN(kernel.image, ReadFile(*image));

  ModuleCollector modules(files);
  for (const char* name : {"virtio_mmio", "virtio_console", "virtio_net"}) {
    RETURN_IF_ERROR(modules.Add(name));
  }
  kernel.modules = std::move(modules).Take();
  return kernel;
}

}  // namespace mailcell
