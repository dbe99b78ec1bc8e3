add_library(mailcell_guest STATIC session.cc system.cc)
target_link_libraries(mailcell_guest PUBLIC mailcell_agent mailcell_mime mailcell_protocol)

add_executable(mailcell-guest main.cc)
target_link_libraries(mailcell-guest PRIVATE mailcell_guest)

configure_file(../extract/image_files.txt ${PROJECT_BINARY_DIR}/guest-files.txt COPYONLY)
