// Debian's kernel package, which is downloaded and unpacked but never installed.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell::sandbox::image {

struct KernelModule {
  std::string name;
  std::string bytes;
};

struct KernelPackage {
  std::string name;
  std::string version;
  std::string file;  // Empty if it has not been downloaded.
};

struct GuestKernel {
  KernelPackage package;
  std::string release;
  std::string image;
  std::vector<KernelModule> modules;  // Those that a cell needs, each after its dependencies.
};

// The current cloud kernel, by apt's lists as they are.
Result<KernelPackage> OfferedKernel();
// In Debian's order.
bool IsLaterVersion(const std::string& version, const std::string& other);

Result<GuestKernel> UnpackKernel(const std::string& package_file);
// The kernel whose package is kept in `directory`, unless apt has a later one, which is downloaded
// into `scratch`. apt checks it against the archive's signature.
Result<GuestKernel> LatestKernel(const std::string& directory, const std::string& scratch);
// Makes `package` the one that is kept in `directory`.
Status KeepKernelPackage(const KernelPackage& package, const std::string& directory);

}  // namespace mailcell::sandbox::image
