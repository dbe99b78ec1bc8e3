// What an image was made from, so that it can be made again when Debian mends any of it.
#pragma once

#include <string>
#include <vector>

#include "sandbox/image/image.h"

namespace mailcell::sandbox::image {

// The packages that hold `files`, and those of the files that are in none.
Result<std::vector<ImageInput>> InputsBehind(const std::vector<std::string>& files);
Result<ImageInput> FileInput(const std::string& path);

}  // namespace mailcell::sandbox::image
