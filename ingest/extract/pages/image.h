// PNG, JPEG, GIF, TIFF, BMP and WebP.
#pragma once

#include <string_view>

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::pages {

// By signature alone. Empty for anything else.
std::string_view ImageTypeOf(std::string_view bytes);

// A Reader for the words and QR codes that an image shows; of an animation, in its first frame.
// A logo, icon or spacer gets neither OCR nor a preview.
void ReadImage(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::pages
