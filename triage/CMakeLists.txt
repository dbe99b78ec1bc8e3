mailcell_packages(libcmark-gfm libdeflate)
find_path(SCOWL_DIR english-words.10 PATHS /usr/share/dict/scowl REQUIRED)

mailcell_library(knowledge FOLDERS knowledge
  PUBLIC mailcell_storage
  PRIVATE PkgConfig::libcmark-gfm PkgConfig::libutf8proc)
mailcell_embed(mailcell_knowledge triage::knowledge::WordFiles knowledge/words/*.txt)
# SCOWL's lists by size: 10 holds the commonest words, and 35 completes a small dictionary.
set(dictionary english-upper.50 english-proper-names.50)
foreach(spelling english american british)
  list(APPEND dictionary ${spelling}-words.10 ${spelling}-words.20 ${spelling}-words.35)
endforeach()
list(TRANSFORM dictionary PREPEND ${SCOWL_DIR}/)
mailcell_embed(mailcell_knowledge triage::knowledge::DictionaryFiles "${dictionary}")

mailcell_library(llm FOLDERS llm PUBLIC mailcell_host mailcell_protocol PRIVATE nlohmann_json::nlohmann_json)

mailcell_library(triage FOLDERS .
  PUBLIC mailcell_classifier mailcell_knowledge mailcell_llm mailcell_lookup mailcell_sandbox
  PRIVATE PkgConfig::libdeflate)
