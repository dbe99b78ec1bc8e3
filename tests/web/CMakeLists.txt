add_library(mailcell_test_desk_client STATIC client.cc)
target_link_libraries(mailcell_test_desk_client PUBLIC mailcell_host)

mailcell_test(web_test
  SOURCES browser.cc browser_test.cc decisions_test.cc guards_test.cc
  LIBRARIES mailcell_test_site mailcell_test_desk_client mailcell_test_documents mailcell_web nlohmann_json::nlohmann_json)
mailcell_test_on_postgres(web_test *)
