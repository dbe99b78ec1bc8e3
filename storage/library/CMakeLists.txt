pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
find_path(SCOWL_DIR english-words.10 PATHS /usr/share/dict/scowl REQUIRED)

add_library(mailcell_library STATIC
  document.cc
  index.cc
  knowledge.cc
  library.cc
  markdown.cc
  past_answers.cc
  sentence_kind.cc
  words.cc)
mailcell_embed(mailcell_library WordFiles ${CMAKE_CURRENT_SOURCE_DIR}/words/*.txt)
# SCOWL's lists by size: 10 holds the commonest words, and 35 completes a small dictionary.
set(dictionary english-upper.50 english-proper-names.50)
foreach(spelling english american british)
  list(APPEND dictionary ${spelling}-words.10 ${spelling}-words.20 ${spelling}-words.35)
endforeach()
list(TRANSFORM dictionary PREPEND ${SCOWL_DIR}/)
mailcell_embed(mailcell_library DictionaryFiles "${dictionary}")
target_link_libraries(mailcell_library
  PUBLIC mailcell_storage
  PRIVATE PkgConfig::cmark PkgConfig::utf8proc)
