find_package(CLI11 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(SYSTEMD_LIBRARY systemd REQUIRED)

add_library(mailcell_app STATIC
  config/actions.cc
  config/config.cc
  config/delivery.cc
  config/lookups.cc
  config/links.cc
  config/model.cc
  config/operations.cc
  config/section.cc
  config/signature.cc
  config/web.cc
  editor.cc
  mta/advice.cc
  mta/alias_tables.cc
  mta/aliases.cc
  mta/checks.cc
  mta/common_checks.cc
  mta/postfix.cc
  mta/postfix_checks.cc
  mta/sendmail.cc
  mta/sendmail_checks.cc
  mta/socket_access.cc
  doctor/cells.cc
  doctor/configuration.cc
  doctor/dispatch.cc
  doctor/intake.cc
  doctor/storage.cc
  hold_queue.cc
  monitor/alerts.cc
  monitor/hosts.cc
  monitor/metrics.cc
  monitor/monitor.cc
  monitor/status.cc
  redrafting.cc
  scan_input.cc)
target_link_libraries(mailcell_app
  PUBLIC mailcell_approval mailcell_milter mailcell_sandbox
  PRIVATE mailcell_web nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
configure_file(${PROJECT_SOURCE_DIR}/packaging/mailcell-release ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mailcell-release COPYONLY)

add_executable(mailcell
  command.cc
  main.cc
  progress.cc
  queue_filters.cc
  supervisor.cc
  review/pager.cc
  review/screen.cc
  review/window.cc
  selftest/checks.cc
  selftest/listener.cc
  selftest/stage.cc
  commands/account.cc
  commands/approve.cc
  commands/audit.cc
  commands/backup.cc
  commands/close.cc
  commands/pick.cc
  commands/propose.cc
  commands/completion.cc
  commands/confirm.cc
  commands/doctor.cc
  commands/edit.cc
  commands/eval.cc
  commands/export.cc
  commands/image_build.cc
  commands/import.cc
  commands/init.cc
  commands/lookup_test.cc
  commands/manual.cc
  commands/queue.cc
  commands/purge.cc
  commands/release.cc
  commands/redraft.cc
  commands/reject.cc
  commands/retry.cc
  commands/review.cc
  commands/scan.cc
  commands/selftest.cc
  commands/serve.cc
  commands/show.cc
  commands/status.cc
  commands/storage.cc
  commands/train.cc
  training/labelled_data.cc
  training/labelled_mail.cc
  training/model_slot.cc)
mailcell_embed(mailcell SampleConfig ${PROJECT_SOURCE_DIR}/configs/mailcell.toml)
target_link_libraries(mailcell PRIVATE mailcell_app mailcell_web CLI11::CLI11 SQLite::SQLite3 nlohmann_json::nlohmann_json)
mailcell_embed(mailcell ManualFrame ${PROJECT_SOURCE_DIR}/packaging/man/mailcell.1.in)
target_link_libraries(mailcell PRIVATE ${SYSTEMD_LIBRARY})
set_source_files_properties(main.cc PROPERTIES
  COMPILE_DEFINITIONS MAILCELL_VERSION="${PROJECT_VERSION}")
