#include "sandbox/image/image.h"

#include <unistd.h>

#include <map>

#include "base/crypto.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell {
namespace {

constexpr std::string_view kAdvice = "run `mailcell image build`";

std::string ManifestPath(const std::string& directory) { return directory + "/manifest"; }

std::string FileName(std::string_view kind, std::string_view digest) {
  return fmt::format("{}-{}", kind, digest.substr(0, 16));
}

Result<Fd> LoadFile(const Image& image, const char* kind, const std::string& digest) {
  const std::string path = image.directory + '/' + FileName(kind, digest);
  const Result<std::string> bytes = ReadFile(path);
  if (!bytes.ok() || Sha256Hex(*bytes) != digest) {
    return Fail(Code::kMalformed, "the guest image is damaged ({}); {}",
                bytes.ok() ? path + " does not match its digest" : bytes.error().message, kAdvice);
  }
  return MakeMemoryFile(kind, *bytes);
}

}  // namespace

Result<Image> FindImage(const std::string& directory) {
  const Result<std::string> manifest = ReadFile(ManifestPath(directory));
  if (!manifest.ok()) {
    if (manifest.error().code != Code::kNotFound) return manifest.error();
    return Fail(Code::kNotFound, "there is no guest image in {}; {}", directory, kAdvice);
  }
  std::map<std::string_view, std::string> values;
  for (const std::string_view line : Split(*manifest, '\n')) {
    const std::vector<std::string_view> words = Split(line, ' ');
    if (words.size() == 2) values[words[0]] = words[1];
  }
  Image image{directory, values["release"], values["kernel"], values["initrd"], values["guest"]};
  if (image.kernel_sha256.empty() || image.initrd_sha256.empty()) {
    return Fail(Code::kMalformed, "{} is damaged; {}", ManifestPath(directory), kAdvice);
  }
  return image;
}

Result<ImageFiles> LoadImage(const Image& image) {
  ImageFiles files;
  ASSIGN_OR_RETURN(files.kernel, LoadFile(image, "kernel", image.kernel_sha256));
  ASSIGN_OR_RETURN(files.initrd, LoadFile(image, "initrd", image.initrd_sha256));
  return files;
}

Result<Image> InstallImage(Image image, std::string_view kernel, std::string_view initrd) {
  image.kernel_sha256 = Sha256Hex(kernel);
  image.initrd_sha256 = Sha256Hex(initrd);
  const std::string kernel_name = FileName("kernel", image.kernel_sha256);
  const std::string initrd_name = FileName("initrd", image.initrd_sha256);
  RETURN_IF_ERROR(ReplaceFile(image.directory + '/' + kernel_name, kernel));
  RETURN_IF_ERROR(ReplaceFile(image.directory + '/' + initrd_name, initrd));
  RETURN_IF_ERROR(
      ReplaceFile(ManifestPath(image.directory),
                  fmt::format("release {}\nkernel {}\ninitrd {}\nguest {}\n", image.kernel_release,
                              image.kernel_sha256, image.initrd_sha256, image.guest_sha256)));

  ASSIGN_OR_RETURN(const std::vector<std::string> names, ListDirectory(image.directory));
  for (const std::string& name : names) {
    const bool ours = name.size() == kernel_name.size() &&
                      (name.starts_with("kernel-") || name.starts_with("initrd-"));
    if (ours && name != kernel_name && name != initrd_name) {
      unlink(fmt::format("{}/{}", image.directory, name).c_str());
    }
  }
  return image;
}

}  // namespace mailcell
