mailcell_readers(SOURCES inspect.cc)
