# The readers call one another, since any file can hold any other, so they are one library.
add_library(mailcell_extract STATIC
  charset.cc
  confine.cc
  extraction.cc
  formats.cc
  media_type.cc
  read_file.cc
  text_layout.cc
  unknown.cc)
target_link_libraries(mailcell_extract PUBLIC mailcell_base)

# mailcell_readers(SOURCES ... PACKAGES ...) adds a folder's files and pkg-config packages to it.
# Tests get the packages too, with which they write their fixtures.
function(mailcell_readers)
  cmake_parse_arguments(ARG "" "" "SOURCES;PACKAGES" ${ARGN})
  target_sources(mailcell_extract PRIVATE ${ARG_SOURCES})
  foreach(package IN LISTS ARG_PACKAGES)
    pkg_check_modules(reader_${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(mailcell_extract PUBLIC PkgConfig::reader_${package})
  endforeach()
endfunction()

mailcell_readers(PACKAGES icu-uc libmagic uchardet)
add_subdirectory(archive)
add_subdirectory(office)
add_subdirectory(ole)
add_subdirectory(pages)
add_subdirectory(text)
