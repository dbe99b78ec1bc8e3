mailcell_readers(
  SOURCES
    formats.cc
    zip.cc
    zip_archive.cc
  PACKAGES libarchive)
