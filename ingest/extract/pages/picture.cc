#include "ingest/extract/pages/picture.h"

#include <leptonica/allheaders.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "base/protocol/pixels.h"
#include "base/text.h"
#include "ingest/extract/pages/readers.h"
#include "ingest/extract/text/plain_text.h"

namespace mailcell::ingest::extract::pages {
namespace {

// An A4 page at about 230 dpi. More costs time and reads no better.
constexpr double kMaxOcrPixels = 5e6;
// tesseract's coordinates have 16 bits.
constexpr double kMaxOcrSide = 30000;
// The letters of a screenshot are smaller than tesseract likes.
constexpr double kScreenshotPixels = 6e5;
// zbar needs more than a pixel or two for a module.
constexpr double kMinQrSide = 400;

double AreaOf(const Picture& picture) {
  return static_cast<double>(pixGetWidth(picture.get())) * pixGetHeight(picture.get());
}

double LongSideOf(const Picture& picture) {
  return std::max(pixGetWidth(picture.get()), pixGetHeight(picture.get()));
}

// "https://...", and also "tel:..." and the like, on which a phone would act.
bool IsAddress(std::string_view text) {
  const std::size_t colon = text.find(':');
  return colon != std::string_view::npos && colon > 1 && colon + 1 < text.size() &&
         std::ranges::all_of(text.substr(0, colon), IsAlpha) && std::ranges::none_of(text, IsSpace);
}

}  // namespace

void PictureDeleter::operator()(Pix* pix) const { pixDestroy(&pix); }

Picture Own(Pix* pix) {
  if (pix == nullptr) throw std::bad_alloc();
  return Picture(pix);
}

Picture Scaled(const Picture& picture, double factor) {
  if (factor == 1) return Own(pixClone(picture.get()));
  const auto along = [&](int side) {
    return static_cast<float>(std::max(1.0, std::round(side * factor)) / side);
  };
  const float x = along(pixGetWidth(picture.get()));
  const float y = along(pixGetHeight(picture.get()));
  // Without sharpening. The filters refuse some extreme shapes, which sampling takes.
  Pix* scaled = pixScaleGeneral(picture.get(), x, y, 0, 0);
  return Own(scaled != nullptr ? scaled : pixScaleBySampling(picture.get(), x, y));
}

Picture Gray(const Picture& picture) {
  if (pixGetDepth(picture.get()) == 8) return Own(pixClone(picture.get()));
  return Own(pixConvertRGBToGrayFast(picture.get()));
}

Deadline StopTime(const Extraction& extraction) {
  // Some steps, such as the analysis of a page's layout, cannot be interrupted.
  const Limits& limits = extraction.limits();
  return extraction.file_deadline() - std::min(limits.file_time, limits.total_time) / 8;
}

bool IsOutOfTime(const Extraction& extraction) { return DeadlineAfter({}) >= StopTime(extraction); }

void MarkOutOfTime(Attachment& entry, std::size_t page) {
  MarkUnread(entry, ReadStatus::kLimit, fmt::format("time ran out at page {}", page));
}

bool MayOcr(std::size_t page, Extraction& extraction, Attachment& entry) {
  if (IsOutOfTime(extraction)) {
    MarkOutOfTime(entry, page);
    return false;
  }
  if (extraction.TakeOcrPage()) return true;
  MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchOcr());
  return false;
}

std::string TextByOcr(const Picture& picture, std::size_t page, const Extraction& extraction,
                      Attachment& entry) {
  const double area = AreaOf(picture);
  const double wanted =
      area < kScreenshotPixels ? 2 : std::min(1.0, std::sqrt(kMaxOcrPixels / area));
  const Picture gray = Scaled(Gray(picture), std::min(wanted, kMaxOcrSide / LongSideOf(picture)));
  Result<OcrText> read = RecognizeText(gray, StopTime(extraction));
  if (!read.ok()) {
    MarkUnread(entry, ReadStatus::kFailed, read.error().message);
    return {};
  }
  if (read->interrupted) MarkOutOfTime(entry, page);
  return std::move(read->text);
}

std::string TextOfQrCodes(const Picture& picture, Extraction& extraction, Attachment& entry) {
  Picture gray = Gray(picture);
  if (const double side = LongSideOf(gray); side < kMinQrSide) {
    constexpr int kQuietZone = 16;
    gray = Own(pixExpandReplicate(gray.get(), static_cast<int>(std::ceil(kMinQrSide / side))));
    gray = Own(pixAddBorder(gray.get(), kQuietZone, 255));
  }
  const Result<std::vector<std::string>> codes = RecognizeQrCodes(gray);
  if (!codes.ok()) {
    MarkUnread(entry, ReadStatus::kFailed, codes.error().message);
    return {};
  }
  std::string text;
  for (const std::string& code : *codes) {
    text += fmt::format("QR code: {}\n", code);
    if (IsAddress(Trim(code))) {
      extraction.AddLink(code);
    } else {
      text::AddLinksInText(code, extraction);
    }
  }
  return text;
}

void AddPreviewOf(const Picture& picture, const File& file, std::size_t page,
                  Extraction& extraction) {
  const Picture small = Scaled(picture, std::min(1.0, Preview::kMaxSide / LongSideOf(picture)));
  const Picture color =
      Own(pixGetDepth(small.get()) == 32 ? pixClone(small.get()) : pixConvertTo32(small.get()));
  Preview preview{.where = file.path,
                  .page = page,
                  .width = static_cast<std::size_t>(pixGetWidth(color.get())),
                  .height = static_cast<std::size_t>(pixGetHeight(color.get()))};
  const std::size_t count = preview.width * preview.height;
  std::string rgb(preview.unpacked_bytes(), '\0');
  const l_uint32* pixels = pixGetData(color.get());
  char* out = rgb.data();
  for (std::size_t i = 0; i < count; ++i) {
    *out++ = static_cast<char>(pixels[i] >> L_RED_SHIFT);
    *out++ = static_cast<char>(pixels[i] >> L_GREEN_SHIFT);
    *out++ = static_cast<char>(pixels[i] >> L_BLUE_SHIFT);
  }
  preview.pixels = PackPixels(rgb);
  extraction.AddPreview(std::move(preview));
}

}  // namespace mailcell::ingest::extract::pages
