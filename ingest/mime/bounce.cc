#include "base/text.h"
#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {
namespace {

constexpr std::string_view kOurIds = "<mailcell.";
constexpr std::size_t kMaxIdBytes = 300;
constexpr std::size_t kSearchedBytes = 256 << 10;

}  // namespace

std::vector<std::string> BouncedReplies(const std::vector<std::string_view>& texts) {
  std::string id;
  bool failed = false;
  bool has_status = false;
  for (std::string_view text : texts) {
    text = text.substr(0, kSearchedBytes);
    if (!Contains(text, kOurIds)) continue;
    for (std::string_view last; !text.empty();) {
      const std::string_view line = Trim(TakeLine(text));
      if (StartsWithIgnoreCase(line, "Action:")) {
        has_status = true;
        failed = failed || StartsWithIgnoreCase(Trim(line.substr(7)), "failed");
      }
      // The returned header's References name earlier replies, which did arrive.
      const bool names_itself = StartsWithIgnoreCase(line, "Message-ID:") ||
                                StartsWithIgnoreCase(line, "In-Reply-To:") ||
                                EqualsIgnoreCase(last, "Message-ID:");
      const std::size_t start = line.find(kOurIds);
      const std::size_t end = line.find('>', start);
      if (names_itself && id.empty() && end != std::string_view::npos &&
          end - start < kMaxIdBytes) {
        id = line.substr(start, end - start + 1);
      }
      last = line;
    }
  }
  if (id.empty() || !IsAscii(id) || (has_status && !failed)) return {};
  return {id};
}

}  // namespace mailcell::ingest::mime
