pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

add_library(mailcell_web STATIC
  credentials.cc
  dashboard_page.cc
  decisions.cc
  html.cc
  layout.cc
  mail_view.cc
  message_page.cc
  queue_page.cc
  request.cc
  server.cc
  visit.cc
  web_desk.cc
  work_view.cc)
mailcell_embed(mailcell_web WebAssets ${CMAKE_CURRENT_SOURCE_DIR}/assets/*)
target_link_libraries(mailcell_web
  PUBLIC mailcell_approval
  PRIVATE mailcell_http Boost::headers PkgConfig::sodium Threads::Threads)
