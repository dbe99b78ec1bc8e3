#pragma once

#include <string>

#include "sandbox/image/image.h"

namespace mailcell {

struct ImageRecipe {
  std::string directory;
  std::string kernel_package;  // A .deb file. If empty, Debian's current one is fetched.
  std::string guest_program;   // Becomes /init. If empty, the one that came with mailcell.
};

// The guest program that came with mailcell.
std::string ShippedGuestProgram();

// Bakes the guest from the kernel package, the guest program, the shipped model, and the
// libraries and data that this host's Debian packages hold for them. Needs no privilege. Nothing
// of the operator's goes in (G4).
Result<Image> BuildImage(const ImageRecipe& recipe);

}  // namespace mailcell
