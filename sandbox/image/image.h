// A guest image is a directory with a kernel, an initramfs and a manifest that names both by
// their digests. The manifest is replaced last, so a reader sees the old image or the new one.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.h"
#include "base/time.h"

namespace mailcell::sandbox::image {

// Something that an image was made from.
struct ImageInput {
  enum class Kind { kKernel, kPackage, kFile };

  Kind kind = Kind::kFile;
  std::string name;     // A Debian package, or the path of a file that none of them holds.
  std::string version;  // For a file, its digest.
};
constexpr auto NamesOf(ImageInput::Kind) { return std::array{"kernel", "package", "file"}; }

struct Image {
  std::string directory;
  std::string kernel_release;
  std::string kernel_sha256;
  std::string initrd_sha256;
  std::string guest_sha256;  // Of the guest program that it was built from.
  Timestamp built_at;
  std::vector<ImageInput> inputs;  // Empty if an older mailcell built it.
};

struct ImageFiles {
  Fd kernel;
  Fd initrd;
};

// Judges an image whose files are in place, before it becomes the current one.
using ImageTrial = std::function<Status(const Image&)>;

// Reads the manifest only.
Result<Image> FindImage(const std::string& directory);
// Checks the digests. Gives copies in memory, which a VMM of any user can open.
Result<ImageFiles> LoadImage(const Image& image);
// Makes `image`, whose date and first two digests this fills in, the current one in its directory.
// If it fails its trial, the directory keeps the image that it had.
Result<Image> InstallImage(Image image, std::string_view kernel, std::string_view initrd,
                           const ImageTrial& trial = {});

// The names of the packages and files that have changed since `image` was built. It asks dpkg and
// apt's lists, and not the network. Defined in inputs.cc.
Result<std::vector<std::string>> OutdatedInputs(const Image& image);

}  // namespace mailcell::sandbox::image
