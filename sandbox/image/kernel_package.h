// Debian's kernel package, which is downloaded and unpacked but never installed.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell {

struct KernelModule {
  std::string name;
  std::string bytes;
};

struct GuestKernel {
  std::string release;
  std::string image;
  std::vector<KernelModule> modules;  // Those that a cell needs, each after its dependencies.
};

// Returns the path of the current cloud kernel's package in `directory`, and downloads it there
// if need be. apt checks it against the archive's signature.
Result<std::string> FetchKernelPackage(const std::string& directory);
Result<GuestKernel> UnpackKernel(const std::string& package_file);

}  // namespace mailcell
