mailcell_readers(
  SOURCES
    docx.cc
    formats.cc
    office_package.cc
    office_text.cc
    packed_document.cc
    xlsx.cc
  PACKAGES pugixml)
