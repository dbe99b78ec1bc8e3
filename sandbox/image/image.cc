#include "sandbox/image/image.h"

#include <unistd.h>

#include <map>

#include "base/crypto.h"
#include "base/enum_names.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell::sandbox::image {
namespace {

Error NoImage(Code code, const std::string& fault) {
  return Fail(code, "{}; run `mailcell image build`", fault).For(Reason::kNoImage, fault);
}

std::string ManifestPath(const std::string& directory) { return directory + "/manifest"; }

std::string FileName(std::string_view kind, std::string_view digest) {
  return fmt::format("{}-{}", kind, digest.substr(0, 16));
}

Result<Fd> LoadFile(const Image& image, const char* kind, const std::string& digest) {
  const std::string path = image.directory + '/' + FileName(kind, digest);
  const Result<std::string> bytes = ReadFile(path);
  if (!bytes.ok() || Sha256Hex(*bytes) != digest) {
    return NoImage(Code::kMalformed, fmt::format("the guest image is damaged ({})",
                                                 bytes.ok() ? path + " does not match its digest"
                                                            : bytes.error().message));
  }
  return MakeMemoryFile(kind, *bytes);
}

std::string ManifestOf(const Image& image) {
  std::string text = fmt::format("release {}\nkernel {}\ninitrd {}\nguest {}\nbuilt {}\n",
                                 image.kernel_release, image.kernel_sha256, image.initrd_sha256,
                                 image.guest_sha256, image.built_at.time_since_epoch().count());
  for (const ImageInput& input : image.inputs) {
    text += fmt::format("input {} {} {}\n", Name(input.kind), input.version, input.name);
  }
  return text;
}

// Removes the kernels and initramfs files that the manifest does not name.
void RemoveUnnamed(const std::string& directory) {
  const Result<Image> found = FindImage(directory);
  const Result<std::vector<std::string>> names = ListDirectory(directory);
  if (!names.ok()) return;
  const Image current = found.ok() ? *found : Image();
  const std::size_t length = FileName("kernel", Sha256Hex("")).size();
  for (const std::string& name : *names) {
    if (name.size() == length && (name.starts_with("kernel-") || name.starts_with("initrd-")) &&
        name != FileName("kernel", current.kernel_sha256) &&
        name != FileName("initrd", current.initrd_sha256)) {
      unlink(fmt::format("{}/{}", directory, name).c_str());
    }
  }
}

Status TryAndName(const Image& image, std::string_view kernel, std::string_view initrd,
                  const ImageTrial& trial) {
  const std::string folder = image.directory + '/';
  RETURN_IF_ERROR(ReplaceFile(folder + FileName("kernel", image.kernel_sha256), kernel));
  RETURN_IF_ERROR(ReplaceFile(folder + FileName("initrd", image.initrd_sha256), initrd));
  if (const Status tried = trial ? trial(image) : Status(); !tried.ok()) {
    return tried.error().In("the new image failed its trial, and is not used");
  }
  return ReplaceFile(ManifestPath(image.directory), ManifestOf(image));
}

}  // namespace

Result<Image> FindImage(const std::string& directory) {
  const Result<std::string> manifest = ReadFile(ManifestPath(directory));
  if (!manifest.ok()) {
    if (manifest.error().code != Code::kNotFound) return manifest.error();
    return NoImage(Code::kNotFound, "there is no guest image in " + directory);
  }
  std::map<std::string_view, std::string> values;
  std::vector<ImageInput> inputs;
  for (const std::string_view line : Split(*manifest, '\n')) {
    const std::vector<std::string_view> words = Split(line, ' ');
    if (words.size() == 2) values[words[0]] = words[1];
    if (words.size() < 4 || words[0] != "input") continue;
    if (const auto kind = FromName<ImageInput::Kind>(words[1])) {
      // A path may hold spaces.
      inputs.push_back(
          {*kind, std::string(words[3].data(), line.data() + line.size()), std::string(words[2])});
    }
  }
  const std::optional<std::int64_t> built = ParseInteger(values["built"]);
  Image image{.directory = directory,
              .kernel_release = values["release"],
              .kernel_sha256 = values["kernel"],
              .initrd_sha256 = values["initrd"],
              .guest_sha256 = values["guest"],
              .built_at = Timestamp(Duration(built.value_or(0))),
              .inputs = std::move(inputs)};
  if (image.kernel_sha256.empty() || image.initrd_sha256.empty() || !built) {
    return NoImage(Code::kMalformed, ManifestPath(directory) + " is damaged");
  }
  return image;
}

Result<ImageFiles> LoadImage(const Image& image) {
  ImageFiles files;
  ASSIGN_OR_RETURN(files.kernel, LoadFile(image, "kernel", image.kernel_sha256));
  ASSIGN_OR_RETURN(files.initrd, LoadFile(image, "initrd", image.initrd_sha256));
  return files;
}

Result<Image> InstallImage(Image image, std::string_view kernel, std::string_view initrd,
                           const ImageTrial& trial) {
  image.kernel_sha256 = Sha256Hex(kernel);
  image.initrd_sha256 = Sha256Hex(initrd);
  image.built_at = Now();
  const Status installed = TryAndName(image, kernel, initrd, trial);
  RemoveUnnamed(image.directory);
  RETURN_IF_ERROR(installed);
  return image;
}

}  // namespace mailcell::sandbox::image
