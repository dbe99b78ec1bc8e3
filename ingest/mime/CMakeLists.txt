find_library(MIMETIC_LIBRARY mimetic REQUIRED)

add_library(mailcell_mime STATIC
  alternatives.cc
  ambiguity.cc
  bounce.cc
  content_field.cc
  detonate.cc
  entity.cc
  flowed.cc
  message.cc
  multipart.cc
  uuencode.cc)
target_link_libraries(mailcell_mime
  PUBLIC mailcell_base
  PRIVATE mailcell_extract mailcell_model ${MIMETIC_LIBRARY})
# mimetic's headers use `register`, which C++17 removed.
set_source_files_properties(multipart.cc PROPERTIES COMPILE_OPTIONS -Wno-register)
