mailcell_readers(
  SOURCES
    content.cc
    formats.cc
    number_format.cc
    odf.cc
    office_package.cc
    office_text.cc
    ooxml.cc
    packed_document.cc
    rtf.cc
    rtf_object.cc
    xlsx.cc
    xml.cc
  PACKAGES pugixml)
