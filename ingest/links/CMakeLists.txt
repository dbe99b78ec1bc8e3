add_library(mailcell_links STATIC downloads.cc fetcher.cc follow.cc marked_links.cc one_time.cc)
target_link_libraries(mailcell_links PUBLIC mailcell_protocol PRIVATE mailcell_extract mailcell_mime)
target_include_directories(mailcell_links PRIVATE ${CURL_INCLUDE_DIRS})
