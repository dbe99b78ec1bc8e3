// Examples from mail that people have sorted into folders.
#pragma once

#include <string>
#include <vector>

#include "app/training/examples.h"
#include "base/result.h"
#include "sandbox/settings.h"

namespace mailcell::app::training::local {

// Each folder in `root` is a label. Each mail is opened in a cell of its own (G2), which follows no
// link. A mail that cannot be read is named on stderr and left out.
Result<std::vector<Example>> ReadLabelledMail(const std::string& root,
                                              sandbox::SandboxSettings sandbox);

}  // namespace mailcell::app::training::local
