#include <leptonica/allheaders.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include <fmt/core.h>

#include "base/utf8.h"
#include "ingest/extract/pages/picture.h"
#include "ingest/extract/pages/readers.h"
#include "ingest/extract/text/plain_text.h"

namespace mailcell::ingest::extract::pages {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kBmpType = "image/bmp";
constexpr std::string_view kGifType = "image/gif";
constexpr std::string_view kJpegType = "image/jpeg";
constexpr std::string_view kTiffType = "image/tiff";

// An A4 sheet at 600 dpi fits, and so does the decoder's memory.
constexpr double kMaxPixels = 36e6;
// A JPEG is reduced as it is decoded.
constexpr double kMaxJpegPixels = 256e6;
// Anything larger is scaled down before it is looked at.
constexpr double kWorkingPixels = 9e6;

struct Size {
  double width = 0;
  double height = 0;

  double pixels() const { return width * height; }
};

// One image to decode.
struct Frame {
  std::string_view bytes;
  Size size;
  std::size_t tiff_directory = 0;
  int orientation = 1;  // As in EXIF.
};

// Zero past the end.
std::uint32_t NumberAt(std::string_view bytes, std::size_t at, std::size_t size,
                       bool big_endian = false) {
  if (at > bytes.size() || bytes.size() - at < size) return 0;
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) {
    value = value << 8 | static_cast<std::uint8_t>(bytes[at + (big_endian ? i : size - 1 - i)]);
  }
  return value;
}

const l_uint8* DataOf(std::string_view bytes) {
  return reinterpret_cast<const l_uint8*>(bytes.data());
}

// A directory of a TIFF file, or of the EXIF block that has the same form.
class TiffDirectory {
 public:
  static constexpr unsigned kWidth = 256;
  static constexpr unsigned kHeight = 257;
  static constexpr unsigned kOrientation = 274;

  explicit TiffDirectory(std::string_view bytes) : bytes_(bytes), offset_(At(4, 4)) {}

  // Zero after the last one.
  std::size_t offset() const { return offset_; }
  void Advance() { offset_ = At(EntryAt(At(offset_, 2)), 4); }

  // The largest, should the tag be repeated, and zero if it is missing.
  std::uint32_t Value(unsigned tag) const {
    constexpr unsigned kShort = 3;
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < At(offset_, 2); ++i) {
      const std::size_t entry = EntryAt(i);
      if (At(entry, 2) != tag) continue;
      value = std::max(value, At(entry + 8, At(entry + 2, 2) == kShort ? 2 : 4));
    }
    return value;
  }

 private:
  std::size_t EntryAt(std::size_t index) const { return offset_ + 2 + 12 * index; }
  std::uint32_t At(std::size_t at, std::size_t size) const {
    return NumberAt(bytes_, at, size, bytes_.starts_with("MM"));
  }

  std::string_view bytes_;
  std::size_t offset_;
};

int JpegOrientation(std::string_view bytes) {
  constexpr std::string_view kExif = "Exif\0\0"sv;
  for (std::size_t at = 2; at + 4 < bytes.size() && bytes[at] == '\xFF';
       at += 2 + NumberAt(bytes, at + 2, 2, true)) {
    if (bytes[at + 1] != '\xE1' || !bytes.substr(at + 4).starts_with(kExif)) continue;
    const TiffDirectory exif(bytes.substr(at + 4 + kExif.size()));
    return static_cast<int>(exif.Value(TiffDirectory::kOrientation));
  }
  return 1;
}

// The file up to the end of its first frame, since leptonica would decode them all.
Frame FirstGifFrame(std::string_view bytes) {
  const auto palette_size = [&](std::size_t flags_at) -> std::size_t {
    const std::uint32_t flags = NumberAt(bytes, flags_at, 1);
    return (flags & 0x80) != 0 ? 6U << (flags & 7) : 0;
  };
  const auto after_blocks = [&](std::size_t at) {
    while (const std::size_t size = NumberAt(bytes, at, 1)) at += size + 1;
    return at + 1;
  };
  std::size_t at = 13 + palette_size(10);
  while (NumberAt(bytes, at, 1) == '!') at = after_blocks(at + 2);
  if (NumberAt(bytes, at, 1) != ',') return {};
  return {.bytes = bytes.substr(0, after_blocks(at + 11 + palette_size(at + 9))),
          .size = {1.0 * NumberAt(bytes, at + 5, 2), 1.0 * NumberAt(bytes, at + 7, 2)}};
}

// The size is zero if the header is broken. leptonica learns that of a GIF or BMP by decoding it.
Frame OnlyFrame(std::string_view bytes, std::string_view type) {
  if (type == kGifType) return FirstGifFrame(bytes);
  if (type == kBmpType) {
    const auto side = [&](std::size_t at) {
      return std::abs(1.0 * static_cast<std::int32_t>(NumberAt(bytes, at, 4)));
    };
    return {.bytes = bytes, .size = {side(18), side(22)}};
  }
  constexpr std::size_t kMinHeaderBytes = 32;
  int width = 0;
  int height = 0;
  if (bytes.size() < kMinHeaderBytes ||
      pixReadHeaderMem(DataOf(bytes), bytes.size(), nullptr, &width, &height, nullptr, nullptr,
                       nullptr) != 0) {
    return {};
  }
  return {.bytes = bytes,
          .size = {1.0 * width, 1.0 * height},
          .orientation = type == kJpegType ? JpegOrientation(bytes) : 1};
}

Picture Decode(const Frame& frame, std::string_view type) {
  const std::string_view bytes = frame.bytes;
  if (type == kJpegType) {
    int reduction = 1;
    while (frame.size.pixels() > kWorkingPixels * reduction * reduction) reduction *= 2;
    return Picture(pixReadMemJpeg(DataOf(bytes), bytes.size(), 0, reduction, nullptr,
                                  L_JPEG_CONTINUE_WITH_BAD_DATA));
  }
  if (type == kTiffType) {
    std::size_t offset = frame.tiff_directory;
    return Picture(pixReadMemFromMultipageTiff(DataOf(bytes), bytes.size(), &offset));
  }
  if (type == kGifType) {
    const std::string closed = std::string(bytes) + ';';
    return Picture(pixReadMemGif(DataOf(closed), closed.size()));
  }
  return Picture(pixReadMem(DataOf(bytes), bytes.size()));
}

// As a viewer shows it: upright, on white, and in 8 or 32 bits without a palette.
Picture AsShown(Picture picture, int orientation) {
  if (pixGetColormap(picture.get()) != nullptr) {
    picture = Own(pixRemoveColormap(picture.get(), REMOVE_CMAP_BASED_ON_SRC));
  }
  if (pixGetDepth(picture.get()) != 32) picture = Own(pixConvertTo8(picture.get(), 0));
  const double pixels = 1.0 * pixGetWidth(picture.get()) * pixGetHeight(picture.get());
  picture = Scaled(picture, std::min(1.0, std::sqrt(kWorkingPixels / pixels)));
  if (pixGetSpp(picture.get()) == 4) picture = Own(pixRemoveAlpha(picture.get()));

  if (orientation < 2 || orientation > 8) return picture;
  constexpr std::array kQuarterTurns = {0, 0, 0, 2, 2, 1, 1, 3, 3};
  picture =
      Own(pixRotateOrth(picture.get(), kQuarterTurns.at(static_cast<std::size_t>(orientation))));
  const bool mirrored =
      orientation == 2 || orientation == 4 || orientation == 5 || orientation == 7;
  return mirrored ? Own(pixFlipLR(nullptr, picture.get())) : std::move(picture);
}

// A logo, icon or banner, or a rule too thin for a line of text. A small image that was attached
// on purpose may well be a cropped screenshot.
bool IsDecoration(Size size, const File& file) {
  const auto [thin, wide] = std::minmax(size.width, size.height);
  return thin < 16 || (wide <= (file.attached ? 128 : 640) && size.pixels() <= 60000);
}

// The smallest code has 21 modules a side.
bool IsShapedLikeQrCode(Size size) {
  const auto [thin, wide] = std::minmax(size.width, size.height);
  return thin >= 21 && wide <= 1.5 * thin;
}

// Whether many rows change often between dark and light. This spares an icon the loading of zbar.
bool IsChequered(const Picture& picture) {
  const Picture gray = Gray(picture);
  const int height = pixGetHeight(gray.get());
  const int width = pixGetWidth(gray.get());
  int busy_rows = 0;
  for (int y = 0; y < height; ++y) {
    l_uint32* row = pixGetData(gray.get()) + y * pixGetWpl(gray.get());
    int changes = 0;
    for (int x = 1; x < width; ++x) {
      if (GET_DATA_BYTE(row, x) >> 7 != GET_DATA_BYTE(row, x - 1) >> 7) ++changes;
    }
    if (changes >= 8) ++busy_rows;
  }
  return 4 * busy_rows >= height;
}

void ReadFrame(const Frame& frame, std::size_t page, const File& file, Extraction& extraction,
               Attachment& entry) {
  const std::string_view type = ImageTypeOf(file.bytes);
  if (frame.size.width < 1 || frame.size.height < 1) {
    MarkUnread(entry, ReadStatus::kFailed, "the image is broken");
    return;
  }
  if (const double most = type == kJpegType ? kMaxJpegPixels : kMaxPixels;
      frame.size.pixels() > most) {
    MarkUnread(entry, ReadStatus::kLimit,
               fmt::format("the image has more than {:.0f} million pixels", most / 1e6));
    return;
  }
  const bool decoration = IsDecoration(frame.size, file);
  const bool ocr = !decoration && MayOcr(page, extraction, entry);
  const bool small_code =
      decoration && extraction.limits().ocr_pages > 0 && IsShapedLikeQrCode(frame.size);
  const bool preview = !decoration && page <= kMaxPreviewsPerFile &&
                       extraction.previews_left() > 0 && !IsOutOfTime(extraction);
  if (!ocr && !small_code && !preview) return;

  Picture picture = Decode(frame, type);
  if (!picture) {
    if (!decoration) MarkUnread(entry, ReadStatus::kFailed, "the image cannot be decoded");
    return;
  }
  if (const char* comment = pixGetText(picture.get()); comment != nullptr && !decoration) {
    AppendParagraph(entry.hidden_text, Utf8OrWindows1252(comment));
  }
  picture = AsShown(std::move(picture), frame.orientation);
  if (preview) AddPreviewOf(picture, file, page, extraction);
  const bool look_for_codes = ocr || (small_code && IsChequered(picture));
  const std::string codes = look_for_codes ? TextOfQrCodes(picture, extraction, entry) : "";
  if (ocr) {
    const std::string text = TextByOcr(picture, page, extraction, entry);
    text::AddLinksInText(text, extraction);
    AppendParagraph(entry.text, text);
  }
  AppendParagraph(entry.text, codes);
}

void ReadTiff(const File& file, Extraction& extraction, Attachment& entry) {
  const std::size_t max_pages = extraction.limits().pages;
  std::set<std::size_t> seen;
  TiffDirectory directory(file.bytes);
  do {
    if (!seen.insert(directory.offset()).second) return;
    if (seen.size() > max_pages) {
      MarkUnread(entry, ReadStatus::kLimit, fmt::format("it has more than {} pages", max_pages));
      return;
    }
    // leptonica applies a TIFF's orientation itself.
    const Frame frame{.bytes = file.bytes,
                      .size = {1.0 * directory.Value(TiffDirectory::kWidth),
                               1.0 * directory.Value(TiffDirectory::kHeight)},
                      .tiff_directory = directory.offset()};
    ReadFrame(frame, seen.size(), file, extraction, entry);
    directory.Advance();
  } while (directory.offset() != 0);
}

}  // namespace

std::string_view ImageTypeOf(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1A\n")) return "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return kJpegType;
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return kGifType;
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) return kTiffType;
  if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") {
    return "image/webp";
  }
  // Two letters are a weak signature, so the size of the header has to be a known one too.
  constexpr std::array kBmpHeaderSizes = {40U, 52U, 56U, 108U, 124U};
  if (bytes.starts_with("BM") && std::ranges::count(kBmpHeaderSizes, NumberAt(bytes, 14, 4)) > 0) {
    return kBmpType;
  }
  return {};
}

void ReadImage(const File& file, Extraction& extraction, Attachment& entry) {
  const std::string_view type = ImageTypeOf(file.bytes);
  if (type == kTiffType) {
    ReadTiff(file, extraction, entry);
  } else {
    ReadFrame(OnlyFrame(file.bytes, type), 1, file, extraction, entry);
  }
}

}  // namespace mailcell::ingest::extract::pages
