mailcell_readers(
  SOURCES
    binary.cc
    compound.cc
    excel.cc
    formats.cc
    mapi.cc
    objects.cc
    outlook.cc
    powerpoint.cc
    word.cc
  PACKAGES libgsf-1 zlib)
