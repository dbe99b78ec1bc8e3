mailcell_readers(SOURCES inspect.cc rules.cc PACKAGES yara)
