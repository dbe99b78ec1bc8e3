#include "ingest/extract/pages/pdf_page.h"

#include <Error.h>
#include <GfxFont.h>
#include <GfxState.h>
#include <PDFDoc.h>
#include <SplashOutputDev.h>
#include <TextOutputDev.h>
#include <leptonica/allheaders.h>
#include <poppler-config.h>
#include <splash/SplashBitmap.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#include "base/protocol/pixels.h"
#include "base/utf8.h"

namespace mailcell::ingest::extract::pages {
namespace {

// At this resolution a unit of the device is a point.
constexpr double kDpi = 72;
constexpr double kMinFontSize = 2;
constexpr double kMinOpacity = 0.05;
constexpr double kMinWhite = 0.96;
constexpr std::size_t kMaxPatches = 2000;
// A page is a scan if images cover this much of it and its text is no more than a stamp.
constexpr double kScanShare = 0.3;
constexpr std::size_t kStampCharacters = 100;
// Fewer corners than this draw neither a QR code nor a line of outlined letters.
constexpr std::size_t kMinCorners = 200;
constexpr double kMinImageArea = 400;
constexpr double kMaxImagePixels = 256e6;

// Debian 13's poppler shows a device no image of more than 2^31 pixels, and only complains. It says
// the same of a broken image, which goes unread as well.
constexpr bool kDropsHugeImages = std::string_view(POPPLER_VERSION) >= "23";
thread_local bool image_was_dropped = false;

void NoteComplaint(ErrorCategory /*category*/, Goffset /*position*/, const char* text) {
  image_was_dropped |= std::string_view(text) == "Bad image parameters";
}

struct Box {
  double left = HUGE_VAL;
  double top = HUGE_VAL;
  double right = -HUGE_VAL;
  double bottom = -HUGE_VAL;

  // Takes a point in user space.
  void Include(const GfxState& state, double user_x, double user_y) {
    double x = 0;
    double y = 0;
    state.transform(user_x, user_y, &x, &y);
    *this = {std::min(left, x), std::min(top, y), std::max(right, x), std::max(bottom, y)};
  }
  Box Within(const Box& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  Box Grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  bool Holds(const Box& other) const {
    return other.left >= left && other.right <= right && other.top >= top && other.bottom <= bottom;
  }
  double Area() const { return std::max(0.0, right - left) * std::max(0.0, bottom - top); }
};

Box ClipOf(const GfxState& state) {
  Box box;
  state.getClipBBox(&box.left, &box.top, &box.right, &box.bottom);
  return box;
}

// An image fills this square.
Box UnitSquareOf(const GfxState& state) {
  Box box;
  for (const double x : {0, 1}) {
    for (const double y : {0, 1}) box.Include(state, x, y);
  }
  return box.Within(ClipOf(state));
}

bool IsWhite(const GfxRGB& color) {
  return colToDbl(std::min({color.r, color.g, color.b})) >= kMinWhite;
}

// Judged by the first of the code points that a font gives for a glyph.
bool IsUnmapped(const Unicode* letters, int length) {
  if (length == 0) return true;
  const bool private_use = letters[0] >= 0xE000 && letters[0] <= 0xF8FF;
  return letters[0] < ' ' || private_use || letters[0] == kReplacementCharacter;
}

// What a first pass over a page can show, which calls for a second.
struct Traits {
  bool ocr_layer = false;      // It is a scan, with invisible text that spells out the picture.
  bool letter_spaced = false;  // Its letters stand apart, and real spaces divide its words.
};

// Gives poppler's layout only the characters that a reader can see, and keeps the others apart.
// To tell white on white from white on a colour, it notes roughly where the page has been painted.
class SortingDevice : public TextOutputDev {
 public:
  SortingDevice(PageContent& content, const PageOptions& options, Traits traits)
      : TextOutputDev(Collect, &content.text, true, 0, false),
        content_(content),
        options_(options),
        traits_(traits) {
    setTextPageBreaks(false);
  }

  void Run(PDFDoc& document, int page) {
    const auto should_stop = [](void* device) {
      const auto& self = *static_cast<SortingDevice*>(device);
      return self.IsFull() || DeadlineAfter({}) >= self.options_.deadline;
    };
    image_was_dropped = false;
    if (kDropsHugeImages) setErrorCallback(NoteComplaint);
    document.displayPage(this, page, kDpi, kDpi, 0, false, true, false, should_stop, this);
    setErrorCallback(nullptr);
    content_.has_pixel_bomb |= image_was_dropped;
    const bool drawn = image_area_ >= kMinImageArea || corners_ >= kMinCorners;
    content_.cut = IsFull();
    content_.may_hold_qr_code = drawn;
    const bool pictured = (shown_ == 0 && drawn) || (shown_ < kStampCharacters && IsScan());
    content_.needs_ocr = (pictured && !traits_.ocr_layer) || 2 * unmapped_ > shown_;
  }

  Traits TraitsSeen() const {
    return {.ocr_layer = IsScan() && unpainted_ > shown_,
            .letter_spaced = spaces_ > 0 && 2 * loose_letters_ > shown_};
  }

  void startPage(int number, GfxState* state, XRef* xref) override {
    if (state != nullptr) page_ = {0, 0, state->getPageWidth(), state->getPageHeight()};
    TextOutputDev::startPage(number, state, xref);
  }

  void drawChar(GfxState* state, double x, double y, double dx, double dy, double origin_x,
                double origin_y, CharCode code, int size, const Unicode* letters,
                int length) override {
    Box middle;
    middle.Include(*state, x + dx / 2, y + dy / 2);
    if (IsVisible(*state, middle)) {
      Count(letters, length);
      // poppler would take the gap for the end of a word, so the letter is widened over it.
      const double gap = LetterGap(*state, x, y, dx, dy);
      const double widen = traits_.letter_spaced ? gap : 0;
      TextOutputDev::drawChar(state, x - widen * dx, y - widen * dy, dx + widen * dx,
                              dy + widen * dy, origin_x, origin_y, code, size, letters, length);
      return;
    }
    // In the order of drawing, since the layout drops what is tiny or off the page.
    const double gap = std::hypot(x - hidden_end_[0], y - hidden_end_[1]);
    std::string& hidden = content_.hidden_text;
    if (gap > 0.3 * std::hypot(dx, dy) && !hidden.empty() && hidden.back() != ' ') hidden += ' ';
    for (int i = 0; i < length; ++i) AppendUtf8(hidden, letters[i]);
    hidden_end_ = {x + dx, y + dy};
  }

  void updateFillColor(GfxState* state) override {
    GfxRGB color{};
    state->getFillRGB(&color);
    NoteColor(color);
  }
  void updateStrokeColor(GfxState* state) override {
    GfxRGB color{};
    state->getStrokeRGB(&color);
    NoteColor(color);
  }
  void updateFont(GfxState* state) override {
    // Such a font's letters are drawings, which this device is not shown.
    content_.may_have_color |= state->getFont() && state->getFont()->getType() == fontType3;
    TextOutputDev::updateFont(state);
  }

  // Images, gradients and patterns are noted, and not decoded.
  bool needNonText() override {
    if (options_.skip_graphics) NoteImageAt(image_place_);
    return !options_.skip_graphics;
  }
  void updateCTM(GfxState* state, double, double, double, double, double, double) override {
    image_place_ = UnitSquareOf(*state);
  }
  void restoreState(GfxState* state) override {
    image_place_ = UnitSquareOf(*state);
    TextOutputDev::restoreState(state);
  }
  bool useShadedFills(int /*type*/) override { return true; }
  bool useTilingPatternFill() override { return true; }
  bool functionShadedFill(GfxState* state, GfxFunctionShading*) override { return Tint(*state); }
  bool axialShadedFill(GfxState* state, GfxAxialShading*, double, double) override {
    return Tint(*state);
  }
  bool radialShadedFill(GfxState* state, GfxRadialShading*, double, double) override {
    return Tint(*state);
  }
  bool gouraudTriangleShadedFill(GfxState* state, GfxGouraudTriangleShading*) override {
    return Tint(*state);
  }
  bool patchMeshShadedFill(GfxState* state, GfxPatchMeshShading*) override { return Tint(*state); }
  bool tilingPatternFill(GfxState* state, Gfx*, Catalog*, GfxTilingPattern*, const double*, int,
                         int, int, int, double, double) override {
    image_area_ += ClipOf(*state).Area();
    return Tint(*state);
  }
  void drawImage(GfxState* state, Object* ref, Stream* stream, int width, int height,
                 GfxImageColorMap* colors, bool interpolate, const int* mask,
                 bool is_inline) override {
    NoteImage(*state, width, height);
    TextOutputDev::drawImage(state, ref, stream, width, height, colors, interpolate, mask,
                             is_inline);
  }
  void drawImageMask(GfxState* state, Object* ref, Stream* stream, int width, int height,
                     bool invert, bool interpolate, bool is_inline) override {
    NoteImage(*state, width, height);
    TextOutputDev::drawImageMask(state, ref, stream, width, height, invert, interpolate, is_inline);
  }

  void fill(GfxState* state) override {
    const std::size_t corners_before = corners_;
    const Box box = NotePath(*state);
    GfxRGB color{};
    state->getFillRGB(&color);
    if (state->getFillOpacity() < kMinOpacity) return;
    const bool covers = corners_ - corners_before <= 5 && state->getFillOpacity() == 1 &&
                        state->getBlendMode() == gfxBlendNormal;
    if (!IsWhite(color) || covers) Paint(box.Within(ClipOf(*state)), IsWhite(color));
  }
  void eoFill(GfxState* state) override { fill(state); }
  void stroke(GfxState* state) override {
    const Box box = NotePath(*state);
    const double width = state->getTransformedLineWidth();
    if (width > 2 * kMinFontSize) Paint(box.Grown(width / 2), false);
  }

 private:
  struct Patch {
    Box box;
    bool white = false;
  };

  static void Collect(void* output, const char* bytes, int size) {
    static_cast<std::string*>(output)->append(bytes, static_cast<std::size_t>(size));
  }

  bool IsFull() const { return shown_ + content_.hidden_text.size() > options_.max_characters; }
  bool IsScan() const { return image_area_ >= kScanShare * page_.Area(); }

  void Count(const Unicode* letters, int length) {
    if (length > 0 && letters[0] == ' ') {
      ++spaces_;
      return;
    }
    ++shown_;
    if (IsUnmapped(letters, length)) {
      ++unmapped_;
    } else if (letters[0] >= 0x2580 && letters[0] <= 0x25A0) {
      corners_ += 4;  // Block elements can spell out a QR code.
    }
  }

  // The room after the last letter, in widths of this one. Zero unless it is that of spaced
  // letters.
  double LetterGap(const GfxState& state, double x, double y, double dx, double dy) {
    Box start;
    Box end;
    start.Include(state, x, y);
    end.Include(state, x + dx, y + dy);
    const Box last = std::exchange(shown_end_, end);
    const double gap = start.left - last.left;
    const double size = state.getTransformedFontSize();
    if (std::abs(start.top - last.top) > 0.1 * size || end.left <= start.left ||
        gap < 0.03 * size || gap > 0.3 * size)
      return 0;
    ++loose_letters_;
    return gap / (end.left - start.left);
  }

  bool IsVisible(GfxState& state, const Box& place) {
    // Modes 0 to 3 fill, stroke, do both and do neither. poppler fills with a pattern in mode 7.
    const int mode = state.getRender() & 3;
    const bool patterned =
        state.getRender() > 3 && state.getFillColorSpace()->getMode() == csPattern;
    const bool fills = mode % 2 == 0 && state.getFillOpacity() >= kMinOpacity;
    const bool strokes = (mode == 1 || mode == 2) && state.getStrokeOpacity() >= kMinOpacity;
    const double size = state.getTransformedFontSize();
    // A Type 3 font has a scale of its own.
    const bool scalable = state.getFont() && state.getFont()->getType() != fontType3;
    if ((scalable && size < kMinFontSize) || !page_.Grown(size).Holds(place) ||
        !ClipOf(state).Grown(size).Holds(place)) {
      return false;
    }
    if (patterned) return true;
    if (!fills && !strokes) {
      ++unpainted_;
      return traits_.ocr_layer;
    }
    GfxRGB fill_color{};
    GfxRGB stroke_color{};
    if (fills) state.getFillRGB(&fill_color);
    if (strokes) state.getStrokeRGB(&stroke_color);
    return (fills && !IsWhite(fill_color)) || (strokes && !IsWhite(stroke_color)) ||
           !IsWhiteAt(place);
  }

  bool IsWhiteAt(const Box& place) const {
    if (overflow_.Holds(place)) return false;
    const auto top = std::find_if(patches_.rbegin(), patches_.rend(),
                                  [&](const Patch& patch) { return patch.box.Holds(place); });
    return top == patches_.rend() || top->white;
  }

  void Paint(const Box& box, bool white) {
    if (box.right - box.left < kMinFontSize || box.bottom - box.top < kMinFontSize) return;
    // The place of a character is on its baseline, which can be the very edge of its background.
    const Box area = white ? box : box.Grown(1);
    if (patches_.size() < kMaxPatches) {
      patches_.push_back({area, white});
    } else if (!white) {
      overflow_ = {std::min(overflow_.left, area.left), std::min(overflow_.top, area.top),
                   std::max(overflow_.right, area.right), std::max(overflow_.bottom, area.bottom)};
    }
  }

  void NoteColor(const GfxRGB& color) {
    content_.may_have_color |= color.r != color.g || color.g != color.b;
  }

  bool Tint(const GfxState& state) {
    content_.may_have_color = true;
    Paint(ClipOf(state), false);
    return true;
  }

  void NoteImage(const GfxState& state, double width, double height) {
    if (width * height > kMaxImagePixels) content_.has_pixel_bomb = true;
    NoteImageAt(UnitSquareOf(state));
  }

  void NoteImageAt(const Box& box) {
    content_.may_have_color = true;
    image_area_ += box.Area();
    Paint(box, false);
  }

  Box NotePath(const GfxState& state) {
    Box box;
    const GfxPath& path = *state.getPath();
    for (int i = 0; i < path.getNumSubpaths(); ++i) {
      const GfxSubpath& part = *path.getSubpath(i);
      for (int j = 0; j < part.getNumPoints(); ++j) box.Include(state, part.getX(j), part.getY(j));
      corners_ += static_cast<std::size_t>(part.getNumPoints());
    }
    return box;
  }

  PageContent& content_;
  PageOptions options_;
  Traits traits_;
  Box page_;
  Box image_place_;  // Where an image would go now.
  std::vector<Patch> patches_;
  Box overflow_;  // Around all that was painted once `patches_` was full.
  double image_area_ = 0;
  std::size_t corners_ = 0;
  std::size_t shown_ = 0;
  std::size_t unpainted_ = 0;
  std::size_t unmapped_ = 0;
  std::size_t spaces_ = 0;
  std::size_t loose_letters_ = 0;
  Box shown_end_;
  std::array<double, 2> hidden_end_{};
};

}  // namespace

PageContent ContentOfPage(PDFDoc& document, int page, const PageOptions& options) {
  PageContent content;
  SortingDevice device(content, options, {});
  device.Run(document, page);
  const Traits traits = device.TraitsSeen();
  if (!traits.ocr_layer && !traits.letter_spaced) return content;

  PageContent again;
  SortingDevice(again, options, traits).Run(document, page);
  return again;
}

// poppler draws on a transparent page, and then lays that on the paper pixel by pixel. A preview is
// drawn on the paper itself, which differs only in rare blend modes.
class PageRenderer::Device : public SplashOutputDev {
 public:
  using SplashOutputDev::SplashOutputDev;

  void set_preview(bool preview) { preview_ = preview; }

  void startPage(int page, GfxState* state, XRef* references) override {
    SplashOutputDev::startPage(page, state, references);
    SplashBitmap& canvas = *getBitmap();
    if (!preview_ || canvas.getAlphaPtr() == nullptr) return;
    std::memset(
        canvas.getAlphaPtr(), 0xFF,
        static_cast<std::size_t>(canvas.getWidth()) * static_cast<std::size_t>(canvas.getHeight()));
  }

  // poppler rasterises a letter anew for each quarter of a pixel that it starts at. In a preview it
  // starts at a whole one.
  void drawChar(GfxState* state, double x, double y, double dx, double dy, double origin_x,
                double origin_y, CharCode code, int size, const Unicode* letters,
                int length) override {
    const auto& matrix = state->getCTM();
    const double determinant = matrix[0] * matrix[3] - matrix[1] * matrix[2];
    if (preview_ && std::isnormal(determinant)) {
      const double column = matrix[0] * x + matrix[2] * y + matrix[4];
      const double shift = (std::floor(column + 0.5) + 0.1 - column) / determinant;
      x += shift * matrix[3];
      y -= shift * matrix[1];
    }
    SplashOutputDev::drawChar(state, x, y, dx, dy, origin_x, origin_y, code, size, letters, length);
  }

  void endPage() override {
    if (!preview_) SplashOutputDev::endPage();
  }

 private:
  bool preview_ = false;
};

PageRenderer::PageRenderer(PDFDoc& document) : document_(document) {}

PageRenderer::~PageRenderer() = default;

SplashBitmap* PageRenderer::Draw(int page, int long_side, bool preview, bool in_color,
                                 Deadline deadline) {
  if (DeadlineAfter({}) >= deadline) return nullptr;
  std::unique_ptr<Device>& device = in_color ? color_device_ : gray_device_;
  if (!device) {
    SplashColor paper = {255, 255, 255};
    device = std::make_unique<Device>(in_color ? splashModeRGB8 : splashModeMono8, 1, false, paper);
    device->startDoc(&document_);
  }
  device->set_preview(preview);
  const double points =
      std::max(document_.getPageCropWidth(page), document_.getPageCropHeight(page));
  if (!std::isfinite(points) || points < 1) return nullptr;
  const double dpi = kDpi * (long_side - 0.1) / points;
  const auto is_late = [](void* when) {
    return DeadlineAfter({}) >= *static_cast<Deadline*>(when);
  };
  document_.displayPage(device.get(), page, dpi, dpi, 0, false, true, false, is_late, &deadline);
  SplashBitmap* bitmap = device->getBitmap();
  return is_late(&deadline) || bitmap->getDataPtr() == nullptr ? nullptr : bitmap;
}

Preview PageRenderer::RenderPreview(int page, bool in_color, Deadline deadline) {
  SplashBitmap* bitmap = Draw(page, Preview::kMaxSide, /*preview=*/true, in_color, deadline);
  if (bitmap == nullptr) return {};
  Preview preview{.page = static_cast<std::size_t>(page),
                  .width = static_cast<std::size_t>(bitmap->getWidth()),
                  .height = static_cast<std::size_t>(bitmap->getHeight()),
                  .channels = in_color ? 3U : 1U};
  preview.pixels =
      PackPixels({reinterpret_cast<const char*>(bitmap->getDataPtr()), preview.unpacked_bytes()});
  return preview;
}

Picture PageRenderer::Render(int page, int long_side, Deadline deadline) {
  SplashBitmap* drawn = Draw(page, long_side, /*preview=*/false, /*in_color=*/true, deadline);
  if (drawn == nullptr) return nullptr;
  SplashBitmap& bitmap = *drawn;
  Picture picture = Own(pixCreateNoInit(bitmap.getWidth(), bitmap.getHeight(), 32));
  l_uint32* out = pixGetData(picture.get());
  const unsigned char* in = bitmap.getDataPtr();
  for (int left = bitmap.getWidth() * bitmap.getHeight(); left > 0; --left, in += 3) {
    *out++ = l_uint32{in[0]} << L_RED_SHIFT | l_uint32{in[1]} << L_GREEN_SHIFT |
             l_uint32{in[2]} << L_BLUE_SHIFT;
  }
  return picture;
}

}  // namespace mailcell::ingest::extract::pages
