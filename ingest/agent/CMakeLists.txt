find_library(CLD2_LIBRARY cld2 REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_library(mailcell_agent STATIC
  amounts.cc
  answers.cc
  builtin_agent.cc
  language.cc
  proposals.cc
  records.cc
  references.cc
  sender_name.cc
  summary.cc
  urgency.cc)
mailcell_embed(mailcell_agent GivenNameFiles ${CMAKE_CURRENT_SOURCE_DIR}/given_names.txt)
target_link_libraries(mailcell_agent
  PUBLIC mailcell_model mailcell_protocol
  PRIVATE ${CLD2_LIBRARY} PkgConfig::utf8proc)

add_subdirectory(loop)
