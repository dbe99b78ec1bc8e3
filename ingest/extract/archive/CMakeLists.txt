mailcell_readers(
  SOURCES
    archive_reader.cc
    cms.cc
    formats.cc
    hazards.cc
    members.cc
    passwords.cc
  PACKAGES libarchive libcrypto)
