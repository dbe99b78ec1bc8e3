mailcell_readers(
  SOURCES
    content.cc
    docx.cc
    formats.cc
    office_package.cc
    office_text.cc
    packed_document.cc
    rtf.cc
    rtf_object.cc
    xlsx.cc
  PACKAGES pugixml)
