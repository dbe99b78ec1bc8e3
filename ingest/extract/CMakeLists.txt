pkg_check_modules(readers REQUIRED IMPORTED_TARGET
  gumbo icu-uc libarchive libmagic poppler-cpp pugixml uchardet)

add_library(mailcell_extract STATIC
  charset.cc
  confine.cc
  css.cc
  docx.cc
  extraction.cc
  html.cc
  html_tree.cc
  media_type.cc
  office_package.cc
  office_text.cc
  pdf.cc
  plain_text.cc
  read_file.cc
  text_layout.cc
  unknown.cc
  xlsx.cc
  zip.cc
  zip_archive.cc)
target_link_libraries(mailcell_extract PUBLIC mailcell_base PRIVATE PkgConfig::readers)
