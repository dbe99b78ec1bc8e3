// Examples from mail that people have sorted into folders.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "app/training/examples.h"
#include "sandbox/settings.h"

namespace mailcell {

// Each folder in `root` is a label. Each mail is opened in a cell of its own (G2), which follows no
// link. A mail that cannot be read is named on stderr and left out.
Result<std::vector<Example>> ReadLabelledMail(const std::string& root, SandboxSettings sandbox);

}  // namespace mailcell
