// The chunks are written here because libpng, with zlib, takes longer than a cell does to draw.
#include "triage/preview_png.h"

#include <libdeflate.h>

#include <cstring>
#include <memory>

#include "base/protocol/pixels.h"

namespace mailcell::triage {
namespace {

std::string BigEndian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string PngChunk(std::string_view type, std::string_view data) {
  const std::string checked = std::string(type).append(data);
  return BigEndian(data.size()) + checked +
         BigEndian(libdeflate_crc32(0, checked.data(), checked.size()));
}

// Each row begins with its filter. A photo's rows hold differences from the pixel to the left.
std::string FilteredRows(const Preview& preview, bool photo) {
  // Spread out where they are, from the last, since fresh memory costs more than moving them.
  std::string rows = UnpackPixels(preview.pixels, preview.unpacked_bytes(), preview.height);
  const std::size_t row_bytes = preview.channels * preview.width;
  for (std::size_t number = preview.height; number-- > 0;) {
    char* row = &rows[number * (row_bytes + 1) + 1];
    std::memmove(row, &rows[number * row_bytes], row_bytes);
    row[-1] = photo ? '\1' : '\0';
    for (std::size_t i = row_bytes - 1; photo && i >= preview.channels; --i)
      row[i] = static_cast<char>(row[i] - row[i - preview.channels]);
  }
  return rows;
}

}  // namespace

Result<PngPreview> EncodePng(const Preview& preview) {
  using std::string_literals::operator""s;
  const bool photo = preview.pixels.size() > preview.unpacked_bytes() / 2;
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(photo ? 6 : 1), libdeflate_free_compressor);
  if (!compressor) return Fail(Code::kFailed, "cannot encode a preview: out of memory");
  const std::string rows = FilteredRows(preview, photo);
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size =
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), room);
  const std::string eight_bit_format = preview.channels == 1 ? "\x08\0\0\0\0"s : "\x08\x02\0\0\0"s;
  return PngPreview{preview.where, preview.page, preview.width, preview.height,
                    "\x89PNG\r\n\x1A\n" +
                        PngChunk("IHDR", BigEndian(preview.width) + BigEndian(preview.height) +
                                             eight_bit_format) +
                        PngChunk("IDAT", {packed.get(), size}) + PngChunk("IEND", "")};
}

Result<std::vector<PngPreview>> EncodePngs(const std::vector<Preview>& previews) {
  std::vector<PngPreview> pngs;
  for (const Preview& preview : previews) {
    ASSIGN_OR_RETURN(pngs.emplace_back(), EncodePng(preview));
  }
  return pngs;
}

}  // namespace mailcell::triage
