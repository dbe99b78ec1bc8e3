// The readers of pictures and of what a PDF embeds. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "ingest/extract/extraction.h"
#include "ingest/extract/pages/picture.h"

namespace mailcell::ingest::extract::pages {

// PNG, JPEG, GIF, TIFF, BMP and WebP.
// By signature alone. Empty for anything else.
std::string_view ImageTypeOf(std::string_view bytes);

// A Reader for the words and QR codes that an image shows; of an animation, in its first frame.
// A logo, icon or spacer gets neither OCR nor a preview.
void ReadImage(const File& file, Extraction& extraction, Attachment& entry);

// The XML that PDFs carry: XFA forms, XMP metadata and rich text.
struct PdfXml {
  std::string text;    // A line for each run of text. A form's data has its field's name in front.
  std::string script;  // The first one that is JavaScript or FormCalc.
  bool whole = true;
};

// Takes UTF-8. A damaged document is read up to the damage.
PdfXml ParsePdfXml(std::string_view xml);

// OCR by tesseract and QR codes by zbar. Between them they bring some forty libraries, which would
// slow every fork of the parent, so each is loaded by the confined child that first needs it.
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
