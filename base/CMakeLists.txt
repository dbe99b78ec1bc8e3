pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(idn2 REQUIRED IMPORTED_TARGET libidn2)

add_library(mailcell_base STATIC
  accounts.cc
  bank_numbers.cc
  calls.cc
  crypto.cc
  escape.cc
  evidence_json.cc
  fd.cc
  files.cc
  findings.cc
  installation.cc
  json.cc
  liveness.cc
  log.cc
  message.cc
  pixels.cc
  process.cc
  record_json.cc
  reply_template.cc
  report.cc
  report_codec.cc
  result.cc
  secret.cc
  sentences.cc
  text.cc
  text_file.cc
  time.cc
  utf8.cc
  mail/address.cc
  mail/encoded_words.cc
  mail/header_block.cc
  mail/mail_file.cc
  mail/subject.cc
  mail/transfer_encoding.cc)
target_link_libraries(mailcell_base
  PUBLIC fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::sodium PkgConfig::idn2)

add_library(mailcell_chore STATIC chore.cc)
target_link_libraries(mailcell_chore PUBLIC mailcell_base Threads::Threads)

add_library(mailcell_http STATIC http.cc)
target_link_libraries(mailcell_http PUBLIC mailcell_base PRIVATE CURL::libcurl)
