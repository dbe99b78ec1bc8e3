mailcell_readers(
  SOURCES
    active_content.cc
    file_checks.cc
    inspect.cc
    instructions.cc
    links.cc
    rules.cc
    unicode.cc
  PACKAGES libpsl yara)
