// OCR by tesseract and QR codes by zbar. Between them they bring some forty libraries, which would
// slow every fork of the parent, so each is loaded by the confined child that first needs it.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "ingest/extract/pages/picture.h"

namespace mailcell::ingest::extract::pages {

struct OcrText {
  std::string text;
  bool interrupted = false;
};

// Fails unless tesseract's English model is there. It loads nothing.
Status CheckOcrData();

// Both take 8 bits a pixel.
Result<OcrText> RecognizeText(const Picture& gray, Deadline deadline);
Result<std::vector<std::string>> RecognizeQrCodes(const Picture& gray);

}  // namespace mailcell::ingest::extract::pages
