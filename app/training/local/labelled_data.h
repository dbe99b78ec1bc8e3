// Reads the examples that `train` and `eval` are given.
#pragma once

#include <string>
#include <vector>

#include "app/training/examples.h"
#include "base/result.h"
#include "sandbox/settings.h"

namespace mailcell::app::training::local {

inline constexpr const char* kDataHelp =
    "JSON Lines of text, label and optionally subject; or a folder with a Maildir for each label";

// Each path is a file of JSON Lines, "-", or a folder of labelled mail. Fails if one holds no
// example.
Result<std::vector<Example>> ReadLabelledData(const std::vector<std::string>& paths,
                                              const sandbox::SandboxSettings& sandbox);

}  // namespace mailcell::app::training::local
