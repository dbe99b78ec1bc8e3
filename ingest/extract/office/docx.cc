#include "ingest/extract/office/docx.h"

#include "ingest/extract/office/office_package.h"

namespace mailcell {

void ReadDocx(const File& file, Extraction& extraction, Attachment& entry) {
  OfficePackage package(file, extraction, entry);
  for (const char* parts : {"word/header", "word/document", "word/footnotes", "word/endnotes",
                            "word/footer", "word/diagrams/data", "word/charts/chart"}) {
    package.ReadText(parts);
  }
  package.ReadHiddenText("word/comments");
  package.Finish();
}

}  // namespace mailcell
