
#include "app/config/readers.h"
#include "base/text_file.h"

namespace mailcell::app::inline config {
namespace {

constexpr std::size_t kMaxPatterns = 1000;

// Only the certificates: such a file may hold a key too, and this text goes into cells (G4).
Result<std::string> ReadCertificates(const std::string& path) {
  constexpr std::string_view kBegin = "-----BEGIN CERTIFICATE-----";
  constexpr std::string_view kEnd = "-----END CERTIFICATE-----";
  ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, LinkPolicy::kMaxAuthorityBytes));
  std::string certificates;
  std::string block;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = Trim(TakeLine(rest));
    if (line.starts_with("-----BEGIN")) block.clear();
    block += fmt::format("{}\n", line);
    if (line == kEnd && block.starts_with(kBegin)) certificates += std::exchange(block, {});
  }
  if (certificates.empty()) return Fail(Code::kUsage, "{} holds no certificate as PEM", path);
  return certificates;
}

template <typename Item>
std::vector<Item> ReadEach(Section& section, std::string_view key,
                           std::optional<Item> (*parse)(std::string_view), std::string_view like) {
  std::vector<std::string> written;
  section.Read(key, written);
  if (written.size() > kMaxPatterns) {
    section.Refuse(key, fmt::format("has more than {} entries", kMaxPatterns));
  }
  std::vector<Item> items;
  for (const std::string& text : written) {
    if (std::optional<Item> item = parse(Trim(text))) {
      items.push_back(*std::move(item));
    } else {
      section.Refuse(key, fmt::format(R"("{}" is not like {})", text, like));
    }
  }
  return items;
}

}  // namespace

void ReadLinks(Section section, sandbox::links::LinkSettings& links) {
  links.allow =
      ReadEach(section, "allow", ParseHostPattern, R"("carrier.test", "*.carrier.test" or "*")");
  links.allow_ranges = ReadEach(section, "allow_ranges", sandbox::links::IpRange::Parse,
                                R"("10.1.0.0/16" or "fd00::/8", with no bit set past the prefix)");
  if (const auto ports = section.Counts("ports", 1, UINT16_MAX)) {
    links.ports.assign(ports->begin(), ports->end());
  }
  section.ReadCount("connections", links.connections, 1, 200);
  section.ReadSize("size", links.bytes, 16 << 10, 64 << 20);
  section.ReadDuration("time", links.time, std::chrono::seconds(1));

  std::string ca_file;
  section.ReadPath("ca_file", ca_file);
  if (ca_file.empty()) return;
  Result<std::string> certificates = ReadCertificates(ca_file);
  if (section.Check("ca_file", certificates)) links.authorities = *std::move(certificates);
}

}  // namespace mailcell::app::inline config
