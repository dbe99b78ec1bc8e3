mailcell_readers(
  SOURCES
    formats.cc
  PACKAGES )
