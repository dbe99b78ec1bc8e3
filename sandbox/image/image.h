// A guest image is a directory with a kernel, an initramfs and a manifest that names both by
// their digests. The manifest is replaced last, so a reader sees the old image or the new one.
#pragma once

#include <string>
#include <string_view>

#include "base/fd.h"

namespace mailcell {

struct Image {
  std::string directory;
  std::string kernel_release;
  std::string kernel_sha256;
  std::string initrd_sha256;
  std::string guest_sha256;  // Of the guest program that it was built from.
};

struct ImageFiles {
  Fd kernel;
  Fd initrd;
};

// Reads the manifest only.
Result<Image> FindImage(const std::string& directory);
// Checks the digests. Gives copies in memory, which a VMM of any user can open.
Result<ImageFiles> LoadImage(const Image& image);
// Makes `image`, whose first two digests this fills in, the current one in its directory.
Result<Image> InstallImage(Image image, std::string_view kernel, std::string_view initrd);

}  // namespace mailcell
