mailcell_readers(
  SOURCES
    archive_reader.cc
    cms.cc
    formats.cc
    hazards.cc
    members.cc
  PACKAGES libarchive libcrypto)
