mailcell_packages(libcmark-gfm libdeflate)

mailcell_library(knowledge FOLDERS knowledge
  PUBLIC mailcell_storage
  PRIVATE PkgConfig::libcmark-gfm PkgConfig::libutf8proc)
mailcell_embed(mailcell_knowledge triage::knowledge::WordFiles knowledge/words/*.txt)

mailcell_library(llm FOLDERS llm PUBLIC mailcell_host mailcell_protocol PRIVATE nlohmann_json::nlohmann_json)

mailcell_library(triage FOLDERS .
  PUBLIC mailcell_classifier mailcell_knowledge mailcell_llm mailcell_lookup mailcell_sandbox
  PRIVATE PkgConfig::libdeflate)
