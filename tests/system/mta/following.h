// Does what printed advice says, as an operator would.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "base/text.h"
#include "tests/support/site.h"

namespace mailcell {

// Runs the commands in `advice` against the site's MTA, up to the first reload.
inline void FollowAdvice(const Site& site, std::string_view advice) {
  constexpr std::array kCommands{"postconf ", "install ", "chmod ", "chgrp "};
  for (const std::string_view indented : Split(advice, '\n')) {
    const std::string line(Trim(indented));
    if (line == "postfix reload") return;
    if (std::ranges::none_of(kCommands, [&](const char* c) { return line.starts_with(c); })) {
      continue;
    }
    std::vector<std::string> argv = site.WithMta();
    argv.insert(argv.end(), {"sh", "-c", line});
    Must(OutputOf({.argv = argv}));
  }
}

// The lines of `advice` that belong in sendmail.mc.
inline std::vector<std::string> SendmailLinesIn(std::string_view advice) {
  std::vector<std::string> lines;
  for (const std::string_view line : Split(advice, '\n')) {
    if (line.ends_with(")dnl")) lines.emplace_back(Trim(line));
  }
  return lines;
}

}  // namespace mailcell
