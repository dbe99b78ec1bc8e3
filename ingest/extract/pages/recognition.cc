#include <leptonica/allheaders.h>
#include <tesseract/capi.h>
#include <unistd.h>
#include <zbar.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "base/utf8.h"
#include "ingest/extract/on_demand.h"
#include "ingest/extract/pages/readers.h"

namespace mailcell::ingest::extract::pages {
namespace {

using namespace zbar;  // zbar.h puts its C interface there.

constexpr const char* kModelDirectory = "/usr/share/tesseract-ocr/5/tessdata";
// Lines below this are what tesseract makes of the texture in a photograph.
constexpr float kMinConfidence = 50;

class Tesseract {
 public:
  Tesseract() {
    // OpenMP reads this as it is loaded, and ends a process in which it cannot start a thread.
    setenv("OMP_THREAD_LIMIT", "1", 1);
    library_ = dlopen("libtesseract.so.5", RTLD_LAZY);
    if (library_ == nullptr) return;
    TessBaseAPI* api = FUNCTION_OF(library_, TessBaseAPICreate)();
    const auto init = FUNCTION_OF(library_, TessBaseAPIInit2);
    if (init(api, kModelDirectory, "eng", tesseract::OEM_LSTM_ONLY) != 0) return;
    FUNCTION_OF(library_, TessBaseAPISetPageSegMode)(api, tesseract::PSM_AUTO);
    api_ = api;
  }

  bool ok() const { return api_ != nullptr; }
  // Bytes of the last picture's text that were left out as too uncertain.
  std::size_t rejected() const { return rejected_; }

  OcrText Read(const Picture& gray, Deadline deadline) {
    // What a file says of its resolution is often false, and without one tesseract measures.
    pixSetResolution(gray.get(), 0, 0);
    FUNCTION_OF(library_, TessBaseAPISetImage2)(api_, gray.get());
    ETEXT_DESC* monitor = FUNCTION_OF(library_, TessMonitorCreate)();
    const TessCancelFunc is_late = [](void* when, int) {
      return DeadlineAfter({}) >= *static_cast<Deadline*>(when);
    };
    FUNCTION_OF(library_, TessMonitorSetCancelFunc)(monitor, is_late);
    FUNCTION_OF(library_, TessMonitorSetCancelThis)(monitor, &deadline);
    const bool whole = FUNCTION_OF(library_, TessBaseAPIRecognize)(api_, monitor) == 0;
    FUNCTION_OF(library_, TessMonitorDelete)(monitor);
    OcrText read{.text = ConfidentLines(), .interrupted = !whole && is_late(&deadline, 0)};
    FUNCTION_OF(library_, TessBaseAPIClear)(api_);
    return read;
  }

 private:
  std::string ConfidentLines() {
    constexpr auto kLine = tesseract::RIL_TEXTLINE;
    rejected_ = 0;
    std::string text;
    TessResultIterator* lines = FUNCTION_OF(library_, TessBaseAPIGetIterator)(api_);
    if (lines == nullptr) return text;
    do {
      char* line = FUNCTION_OF(library_, TessResultIteratorGetUTF8Text)(lines, kLine);
      if (line == nullptr) continue;
      const std::string_view words = Trim(line);
      if (FUNCTION_OF(library_, TessResultIteratorConfidence)(lines, kLine) < kMinConfidence) {
        rejected_ += words.size();
      } else if (std::ranges::any_of(words, IsAlnum)) {
        text.append(words) += '\n';
      }
      FUNCTION_OF(library_, TessDeleteText)(line);
    } while (FUNCTION_OF(library_, TessResultIteratorNext)(lines, kLine) != 0);
    FUNCTION_OF(library_, TessResultIteratorDelete)(lines);
    return text;
  }

  void* library_ = nullptr;
  TessBaseAPI* api_ = nullptr;  // It lasts as long as the child.
  std::size_t rejected_ = 0;
};

// Judged by the ascenders of the letters. Null if it is upright already, or shows no text.
Picture TurnedUpright(const Picture& gray) {
  constexpr int kInk = 150;
  const Picture ink = Own(pixThresholdToBinary(gray.get(), kInk));
  int degrees = 0;
  const Picture turned(pixOrientCorrect(ink.get(), 4, 2, nullptr, nullptr, &degrees, 0));
  return degrees == 0 ? nullptr : Own(pixRotateOrth(gray.get(), degrees / 90));
}

}  // namespace

Status CheckOcrData() {
  const std::string model = fmt::format("{}/eng.traineddata", kModelDirectory);
  if (access(model.c_str(), R_OK) == 0) return {};
  return Fail(Code::kNotFound, "OCR needs {}, from tesseract-ocr-eng", model);
}

Result<OcrText> RecognizeText(const Picture& gray, Deadline deadline) {
  static Tesseract engine;
  if (!engine.ok()) return Fail(Code::kFailed, "cannot load tesseract for OCR");
  OcrText read = engine.Read(gray, deadline);
  if (read.interrupted || engine.rejected() <= read.text.size()) return read;
  // Mostly nonsense: the sheet may have gone through the scanner the wrong way round.
  const Picture upright = TurnedUpright(gray);
  if (!upright) return read;
  OcrText again = engine.Read(upright, deadline);
  return again.interrupted || again.text.size() > read.text.size() ? again : read;
}

Result<std::vector<std::string>> RecognizeQrCodes(const Picture& gray) {
  static void* const library = dlopen("libzbar.so.0", RTLD_LAZY);
  if (library == nullptr) return Fail(Code::kFailed, "cannot load zbar for QR codes");

  // leptonica packs pixels into words from the top byte down. Each row is a whole number of words,
  // and zbar takes the padding for a margin.
  const Picture rows = Own(pixEndianByteSwapNew(gray.get()));
  const auto width = static_cast<unsigned>(4 * pixGetWpl(rows.get()));
  const auto height = static_cast<unsigned>(pixGetHeight(rows.get()));
  zbar_image_t* image = FUNCTION_OF(library, zbar_image_create)();
  FUNCTION_OF(library, zbar_image_set_format)(image, zbar_fourcc('Y', '8', '0', '0'));
  FUNCTION_OF(library, zbar_image_set_size)(image, width, height);
  const auto set_data = FUNCTION_OF(library, zbar_image_set_data);
  set_data(image, pixGetData(rows.get()), std::size_t{width} * height, nullptr);

  zbar_image_scanner_t* scanner = FUNCTION_OF(library, zbar_image_scanner_create)();
  const auto configure = FUNCTION_OF(library, zbar_image_scanner_set_config);
  configure(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0);
  configure(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1);
  // The bytes as they are, since its own conversion needs iconv's modules.
  configure(scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, 1);
  configure(scanner, ZBAR_NONE, ZBAR_CFG_TEST_INVERTED, 1);
  FUNCTION_OF(library, zbar_scan_image)(scanner, image);

  std::vector<std::string> codes;
  for (const zbar_symbol_t* symbol = FUNCTION_OF(library, zbar_image_first_symbol)(image);
       symbol != nullptr; symbol = FUNCTION_OF(library, zbar_symbol_next)(symbol)) {
    codes.push_back(Utf8OrWindows1252({FUNCTION_OF(library, zbar_symbol_get_data)(symbol),
                                       FUNCTION_OF(library, zbar_symbol_get_data_length)(symbol)}));
  }
  FUNCTION_OF(library, zbar_image_destroy)(image);
  FUNCTION_OF(library, zbar_image_scanner_destroy)(scanner);
  return codes;
}

}  // namespace mailcell::ingest::extract::pages
