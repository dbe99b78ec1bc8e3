#pragma once

#include <string>

#include "sandbox/image/image.h"

namespace mailcell::sandbox::image {

struct ImageRecipe {
  std::string directory;
  std::string kernel_package;  // A .deb file. If empty, the latest that can be had.
  std::string guest_program;   // Becomes /init. If empty, the one that came with mailcell.
  ImageTrial trial;
};

// The guest program that came with mailcell.
std::string ShippedGuestProgram();

// Makes the directory, and waits until no other build holds it. Hold the result while building.
Result<Fd> LockImageDirectory(const std::string& directory);

// Bakes the guest from the kernel package, the guest program, the shipped model, and the
// libraries and data that this host's Debian packages hold for them. Needs no privilege. Nothing
// of the operator's goes in (G4).
Result<Image> BuildImage(const ImageRecipe& recipe);

}  // namespace mailcell::sandbox::image
