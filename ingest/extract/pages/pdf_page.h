// One page of a PDF, as text or as pixels. Pages count from 1.
#pragma once

#include <memory>
#include <string>

#include "ingest/extract/pages/picture.h"

class PDFDoc;
class SplashBitmap;

namespace mailcell::ingest::extract::pages {

struct PageContent {
  std::string text;  // The layout is kept, so a row of an invoice stays on one line.
  std::string hidden_text;
  bool needs_ocr = false;  // It shows something, and its text does not account for it.
  bool cut = false;        // It has more characters than were allowed.
  bool may_hold_qr_code = false;
  bool may_have_color = false;
  bool has_pixel_bomb = false;  // An image too large to draw.
};

struct PageOptions {
  Deadline deadline = Deadline::max();  // Reading stops there, or after `max_characters`.
  std::size_t max_characters = 0;
  // poppler decodes all of a JPEG 2000 image before it says where the image goes. With this set it
  // skips images, gradients and patterns, and only the places of the images are noted.
  bool skip_graphics = false;
};

PageContent ContentOfPage(PDFDoc& document, int page, const PageOptions& options);

// Keeps the fonts from one page to the next.
class PageRenderer {
 public:
  explicit PageRenderer(PDFDoc& document);
  ~PageRenderer();

  // Null if the page cannot be drawn, or not by `deadline`.
  Picture Render(int page, int long_side, Deadline deadline);
  // Much quicker than a preview of what Render gives. It has no pixels where that would be null.
  Preview RenderPreview(int page, bool in_color, Deadline deadline);

 private:
  class Device;
  SplashBitmap* Draw(int page, int long_side, bool preview, bool in_color, Deadline deadline);

  PDFDoc& document_;
  std::unique_ptr<Device> color_device_;
  std::unique_ptr<Device> gray_device_;
};

}  // namespace mailcell::ingest::extract::pages
