add_library(mailcell_guest STATIC host_link.cc rule_pass.cc session.cc system.cc)
target_link_libraries(mailcell_guest PUBLIC mailcell_agent_loop mailcell_links mailcell_mime mailcell_extract mailcell_protocol)

add_executable(mailcell-guest main.cc)
target_link_libraries(mailcell-guest PRIVATE mailcell_guest)

# Each folder lists, in image_files.txt, the host's files and directories that its readers open at
# run time. `mailcell image build` copies them into the guest under the same paths.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ingest/image_files.txt)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/guest-files.txt
  COMMAND ${CMAKE_COMMAND} -E cat ${lists} > ${PROJECT_BINARY_DIR}/guest-files.txt
  DEPENDS ${lists})
target_sources(mailcell-guest PRIVATE ${PROJECT_BINARY_DIR}/guest-files.txt)
