// Pixels, whether from an image or from a page of a PDF, and what is read from them.
#pragma once

#include <memory>
#include <string>

#include "ingest/extract/extraction.h"

struct Pix;

namespace mailcell::ingest::extract::pages {

struct PictureDeleter {
  void operator()(Pix* pix) const;
};
using Picture = std::unique_ptr<Pix, PictureDeleter>;

inline constexpr std::size_t kMaxPreviewsPerFile = 3;

// Takes what leptonica returned. Given a valid picture it fails only for want of memory, so null
// throws std::bad_alloc.
Picture Own(Pix* pix);
// Neither side falls below one pixel.
Picture Scaled(const Picture& picture, double factor);
Picture Gray(const Picture& picture);

// When to stop working, so that what was read is still handed back by the file's deadline.
Deadline StopTime(const Extraction& extraction);
bool IsOutOfTime(const Extraction& extraction);
void MarkOutOfTime(Attachment& entry, std::size_t page);

// Takes one page of OCR. Marks `entry` if there is none left, or no time for it.
[[nodiscard]] bool MayOcr(std::size_t page, Extraction& extraction, Attachment& entry);

// These take pictures of 8 or 32 bits a pixel, without a palette. Pages count from 1.
std::string TextByOcr(const Picture& picture, std::size_t page, const Extraction& extraction,
                      Attachment& entry);
// A line for each code. Those that hold an address are added to the links.
std::string TextOfQrCodes(const Picture& picture, Extraction& extraction, Attachment& entry);
void AddPreviewOf(const Picture& picture, const File& file, std::size_t page,
                  Extraction& extraction);

}  // namespace mailcell::ingest::extract::pages
