#include "base/mail/header_block.h"

#include <algorithm>

#include "base/text.h"

namespace mailcell::mail {
namespace {

// Leaves room for "In-Reply-To: " in a line of 998 octets.
constexpr std::size_t kMaxMessageIdBytes = 900;

bool IsPrintableWord(std::string_view word) {
  return std::ranges::all_of(word, [](char c) { return c > ' ' && c < 0x7F; });
}

}  // namespace

std::string_view FieldNameOf(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || IsSpace(line.front())) return {};
  const std::string_view name = Trim(line.substr(0, colon));
  return IsPrintableWord(name) ? name : std::string_view();
}

HeaderBlock HeaderBlock::Parse(std::string_view message) {
  HeaderBlock block;
  const std::string_view bounded = message.substr(0, kMaxBytes);
  std::string_view rest = bounded;
  bool ended = false;
  bool in_field = false;
  while (!rest.empty() && !ended) {
    const std::string_view line = TakeLine(rest);
    if (line.empty()) {
      ended = true;
    } else if (IsSpace(line.front())) {
      if (!in_field) continue;
      block.fields_.back().value += line;
      block.fields_.back().written_bytes += line.size();
    } else {
      const std::string_view name = FieldNameOf(line);
      in_field = !name.empty();
      if (in_field) {
        block.fields_.push_back(
            {std::string(name), std::string(line.substr(line.find(':') + 1)), line.size()});
      }
    }
  }
  for (HeaderField& field : block.fields_) field.value = std::string(Trim(field.value));
  block.size_ = bounded.size() - rest.size();
  block.cut_short_ = !ended && message.size() > kMaxBytes;
  return block;
}

std::string_view HeaderBlock::First(std::string_view name) const {
  const std::vector<std::string_view> values = All(name);
  return values.empty() ? std::string_view() : values.front();
}

std::vector<std::string_view> HeaderBlock::All(std::string_view name) const {
  std::vector<std::string_view> values;
  for (const HeaderField& field : fields_) {
    if (EqualsIgnoreCase(field.name, name)) values.emplace_back(field.value);
  }
  return values;
}

std::vector<std::string> ParseMessageIds(std::string_view value) {
  std::vector<std::string> ids;
  const auto add = [&](std::string_view id) {
    if (!id.empty() && id.size() <= kMaxMessageIdBytes && IsPrintableWord(id)) {
      ids.push_back('<' + std::string(id) + '>');
    }
  };
  // Some senders leave out the brackets.
  if (value.find_first_of("<>") == std::string_view::npos && Contains(value, "@")) add(Trim(value));

  std::size_t start = std::string_view::npos;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '<') {
      start = i + 1;
    } else if (value[i] == '>' && start != std::string_view::npos) {
      add(value.substr(start, i - start));
      start = std::string_view::npos;
    }
  }
  return ids;
}

}  // namespace mailcell::mail
