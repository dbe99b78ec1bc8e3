add_library(mailcell_lookup STATIC session.cc)
target_link_libraries(mailcell_lookup PUBLIC mailcell_base)
