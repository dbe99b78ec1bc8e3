#include <algorithm>

#include "base/text.h"
#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {

std::string Unflow(std::string_view text, bool delete_space) {
  std::string joined;
  bool flowing = false;
  std::size_t last_quotes = 0;
  while (!text.empty()) {
    std::string_view line = TakeLine(text);
    const std::size_t quotes = std::min(line.find_first_not_of('>'), line.size());
    line.remove_prefix(quotes);
    if (line.starts_with(' ')) line.remove_prefix(1);
    const bool is_signature_mark = line == "-- ";
    if (!flowing || quotes != last_quotes || is_signature_mark) {
      joined += '\n';
      if (quotes > 0) joined.append(quotes, '>').append(" ");
    }
    flowing = line.ends_with(' ') && !is_signature_mark;
    if (flowing && delete_space) line.remove_suffix(1);
    joined += line;
    last_quotes = quotes;
  }
  return joined.erase(0, 1);
}

}  // namespace mailcell::ingest::mime
