mailcell_readers(
  SOURCES
    formats.cc
    pdf.cc
  PACKAGES poppler-cpp)
