#include "approval/views/page.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::approval::views {
namespace {

constexpr std::size_t kLabelWidth = 12;
constexpr std::size_t kWidestRule = 100;

}  // namespace

void Page::Part(std::string_view title, Tone tone) {
  const std::size_t width = columns_ == 0 ? 72 : std::min(columns_, kWidestRule);
  std::string rule = Shortened("── " + ForTerminalLine(title) + ' ', columns_);
  for (std::size_t used = WidthOf(rule); used < width; ++used) rule += "─";
  text_ += (text_.empty() ? "" : "\n") + Toned(rule, tone, colour_) + '\n';
}

void Page::Section(std::string_view title, Tone tone) {
  text_ += Toned(title, tone, colour_) + '\n';
}

void Page::Line(std::string_view label, std::string_view value, Tone tone) {
  const std::string lines = Hanging("", value, kLabelWidth, columns_);
  if (lines.empty()) return;
  text_ += Toned(fmt::format("{:<{}}", label, kLabelWidth), Tone::kFaint, colour_) +
           Toned(lines, tone, colour_);
}

// Further lines are set deeper, so that one long item cannot pass for two.
void Page::Item(std::string_view text, std::size_t depth, Tone tone) {
  text_ +=
      Toned(Hanging(std::string(2 * depth, ' '), text, 2 * depth + 3, columns_), tone, colour_);
}

void Page::Alarm(std::string_view text) {
  text_ += Toned(Hanging("! ", text, 2, columns_), Tone::kCaution, colour_);
}

void Page::Verbatim(std::string_view text, std::string_view margin, Tone tone) {
  text_ += Toned(Indented(text, margin, columns_), tone, colour_);
}

void Page::Quote(std::string_view text, std::size_t excerpt_bytes, std::size_t depth) {
  text = Trim(text);
  const std::string_view shown = full() ? text : TruncateUtf8(text, excerpt_bytes);
  Verbatim(shown, std::string(2 * depth, ' ') + "│ ");
  if (shown.size() < text.size()) LeftOut(FormatSize(text.size() - shown.size()), depth);
}

void Page::LeftOut(std::string_view amount, std::size_t depth) {
  Item(fmt::format("({} more {})", amount, how_to_see_more_), depth, Tone::kFaint);
}

}  // namespace mailcell::approval::views
