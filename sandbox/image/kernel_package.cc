#include "sandbox/image/kernel_package.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/log.h"
#include "base/process.h"
#include "base/text.h"

namespace mailcell::sandbox::image {
namespace {

constexpr const char* kMetapackage = "linux-image-cloud-amd64";
constexpr const char* kKernelAdvice = "run `apt-get update`, or pass a package with --kernel";

// Of a Debian control paragraph.
std::string_view ControlField(std::string_view paragraph, std::string_view name) {
  for (const std::string_view line : Split(paragraph, '\n')) {
    if (line.starts_with(fmt::format("{}:", name))) return Trim(line.substr(name.size() + 1));
  }
  return {};
}

std::vector<std::string> PackageFilesIn(const std::string& directory) {
  const Result<std::vector<std::string>> names = ListDirectory(directory);
  std::vector<std::string> files;
  for (const std::string& name : names.ok() ? *names : std::vector<std::string>()) {
    if (name.ends_with(".deb")) files.push_back(fmt::format("{}/{}", directory, name));
  }
  return files;
}

Result<GuestKernel> DownloadKernel(const std::string& package, const std::string& scratch) {
  Tell(fmt::format("downloading {}", package));
  const auto download = OutputOf({.argv = {"apt-get", "download", package}, .directory = scratch});
  if (!download.ok()) return Fail(Code::kFailed, "{}; {}", download.error().message, kKernelAdvice);
  const std::vector<std::string> files = PackageFilesIn(scratch);
  if (files.empty()) return Fail(Code::kNotFound, "apt has no {}; {}", package, kKernelAdvice);
  return UnpackKernel(files.front());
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

Result<KernelPackage> OfferedKernel() {
  const Result<std::string> record =
      OutputOf({.argv = {"apt-cache", "show", "--no-all-versions", kMetapackage}});
  const std::string_view paragraph = record.ok() ? std::string_view(*record) : "";
  for (const std::string_view word : Split(ControlField(paragraph, "Depends"), ' ')) {
    if (word.starts_with("linux-image-")) {
      return KernelPackage{std::string(word), std::string(ControlField(paragraph, "Version"))};
    }
  }
  return Fail(Code::kNotFound, "apt does not know the package {}; {}", kMetapackage, kKernelAdvice);
}

bool IsLaterVersion(const std::string& version, const std::string& other) {
  return OutputOf({.argv = {"dpkg", "--compare-versions", version, "gt", other}}).ok();
}

Result<GuestKernel> LatestKernel(const std::string& directory, const std::string& scratch) {
  const std::vector<std::string> files = PackageFilesIn(directory);
  Result<GuestKernel> kept = files.empty() ? Error() : UnpackKernel(files.back());
  const Result<KernelPackage> offered = OfferedKernel();
  if (kept.ok() && !(offered.ok() && IsLaterVersion(offered->version, kept->package.version))) {
    return kept;
  }
  RETURN_IF_ERROR(offered);
  Result<GuestKernel> fresh = DownloadKernel(offered->name, scratch);
  if (fresh.ok() || !kept.ok()) return fresh;
  // A mirror that is down must not hold up the mending of a parser.
  Tell(fmt::format("keeping Linux {}: {}", kept->release, fresh.error().message));
  return kept;
}

Status KeepKernelPackage(const KernelPackage& package, const std::string& directory) {
  const std::string path =
      directory + '/' + BaseName(fmt::format("{}_{}_amd64.deb", package.name, package.version));
  if (package.file != path) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(package.file));
    RETURN_IF_ERROR(ReplaceFile(path, bytes));
  }
  for (const std::string& file : PackageFilesIn(directory)) {
    if (file != path) unlink(file.c_str());
  }
  return {};
}

Result<GuestKernel> UnpackKernel(const std::string& package_file) {
  ASSIGN_OR_RETURN(const TemporaryDirectory tree, TemporaryDirectory::Make());
  const std::string file = AbsolutePath(package_file);
  ASSIGN_OR_RETURN(const std::string control, OutputOf({.argv = {"dpkg-deb", "--field", file}}));
  RETURN_IF_ERROR(OutputOf({.argv = {"dpkg-deb", "-x", file, tree.path()}}));
  ASSIGN_OR_RETURN(const std::vector<std::string> files, ListTree(tree.path()));

  const std::string prefix = tree.path() + "/boot/vmlinuz-";
  const auto image = std::ranges::find_if(
      files, [&](const std::string& path) { return path.starts_with(prefix); });
  if (image == files.end()) {
    return Fail(Code::kMalformed, "{} holds no kernel; it may be only a metapackage", package_file);
  }
  GuestKernel kernel{.package = {std::string(ControlField(control, "Package")),
                                 std::string(ControlField(control, "Version")), file},
                     .release = image->substr(prefix.size())};
  ASSIGN_OR_RETURN(kernel.image, ReadFile(*image));

  ModuleCollector modules(files);
  for (const char* name :
       {"virtio_mmio", "virtio_console", "virtio_net", "vmw_vsock_virtio_transport"}) {
    RETURN_IF_ERROR(modules.Add(name));
  }
  kernel.modules = std::move(modules).Take();
  return kernel;
}

}  // namespace mailcell::sandbox::image
