// Reads the examples that `train` and `eval` are given.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "app/training/examples.h"
#include "sandbox/settings.h"

namespace mailcell {

inline constexpr const char* kDataHelp =
    "JSON Lines of text, label and optionally subject; or a folder with a Maildir for each label";

// Each path is a file of JSON Lines, "-", or a folder of labelled mail. Fails if one holds no
// example.
Result<std::vector<Example>> ReadLabelledData(const std::vector<std::string>& paths,
                                              const SandboxSettings& sandbox);

}  // namespace mailcell
