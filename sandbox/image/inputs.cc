#include "sandbox/image/inputs.h"

#include <filesystem>
#include <map>
#include <set>

#include "base/crypto.h"
#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "sandbox/image/kernel_package.h"

namespace mailcell::sandbox::image {
namespace {

Result<std::string> AskDpkg(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"env", "LC_ALL=C", "dpkg-query"});
  ASSIGN_OR_RETURN(Output output, RunCommand({.argv = arguments}, "", std::chrono::minutes(2)));
  // 1 says only that some of the names are unknown.
  if (output.exit.signal != 0 || output.exit.status > 1) {
    return Fail(Code::kFailed, "dpkg-query {}: {}", output.exit.Describe(), Trim(output.err));
  }
  return std::move(output.out);
}

Result<std::map<std::string, std::string>> InstalledVersions() {
  ASSIGN_OR_RETURN(const std::string listing,
                   AskDpkg({"-W", "-f", "${binary:Package} ${Version} ${db:Status-Status}\\n"}));
  std::map<std::string, std::string> versions;
  for (const std::string_view line : Split(listing, '\n')) {
    const std::vector<std::string_view> words = Split(line, ' ');
    if (words.size() == 3 && words[2] != "config-files") versions.emplace(words[0], words[1]);
  }
  return versions;
}

// /lib and /bin are links into /usr, and dpkg knows a file by only one of its two names.
std::array<std::string, 2> SpellingsOf(const std::string& path) {
  std::error_code ignored;
  const std::string real = std::filesystem::weakly_canonical(path, ignored);
  return {real, real.starts_with("/usr/") ? real.substr(4) : real};
}

// By path.
Result<std::map<std::string, std::string>> PackagesHolding(const std::vector<std::string>& files) {
  std::vector<std::string> arguments{"--search"};
  for (const std::string& file : files) {
    for (const std::string& spelling : SpellingsOf(file)) arguments.push_back(spelling);
  }
  ASSIGN_OR_RETURN(const std::string listing, AskDpkg(std::move(arguments)));
  std::map<std::string, std::string> packages;
  for (const std::string_view line : Split(listing, '\n')) {
    const std::size_t colon = line.find(": /");
    if (colon == std::string_view::npos || Contains(line.substr(0, colon), "diversion")) continue;
    packages.emplace(line.substr(colon + 2), line.substr(0, std::min(colon, line.find(','))));
  }
  return packages;
}

}  // namespace

Result<ImageInput> FileInput(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
  return ImageInput{ImageInput::Kind::kFile, path, Sha256Hex(bytes)};
}

Result<std::vector<ImageInput>> InputsBehind(const std::vector<std::string>& files) {
  ASSIGN_OR_RETURN(const auto versions, InstalledVersions());
  ASSIGN_OR_RETURN(const auto holders, PackagesHolding(files));
  std::vector<ImageInput> inputs;
  std::set<std::string> packages;
  for (const std::string& file : std::set<std::string>(files.begin(), files.end())) {
    const auto [real, short_form] = SpellingsOf(file);
    const auto holder = holders.contains(real) ? holders.find(real) : holders.find(short_form);
    if (holder != holders.end() && versions.contains(holder->second)) {
      packages.insert(holder->second);
    } else {
      ASSIGN_OR_RETURN(inputs.emplace_back(), FileInput(file));
    }
  }
  for (const std::string& package : packages) {
    inputs.push_back({ImageInput::Kind::kPackage, package, versions.at(package)});
  }
  return inputs;
}

Result<std::vector<std::string>> OutdatedInputs(const Image& image) {
  ASSIGN_OR_RETURN(auto versions, InstalledVersions());
  std::vector<std::string> changed;
  for (const auto& [kind, name, version] : image.inputs) {
    if (kind == ImageInput::Kind::kKernel) {
      const Result<KernelPackage> offered = OfferedKernel();
      if (offered.ok() && IsLaterVersion(offered->version, version)) {
        changed.push_back(offered->name);
      }
    } else if (kind == ImageInput::Kind::kPackage) {
      if (versions[name] != version) changed.push_back(name.substr(0, name.find(':')));
    } else if (const Result<ImageInput> now = FileInput(name);
               !now.ok() || now->version != version) {
      changed.push_back(name);
    }
  }
  return changed;
}

}  // namespace mailcell::sandbox::image
