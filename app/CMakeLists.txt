find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(LINEAR_LIBRARY linear REQUIRED)
find_library(SYSTEMD_LIBRARY systemd REQUIRED)

mailcell_library(training FOLDERS training
  PUBLIC mailcell_classifier
  PRIVATE ${LINEAR_LIBRARY} nlohmann_json::nlohmann_json)
# The examples are model-written and model-labelled, one file for each category.
mailcell_embed(mailcell_training app::training::ShippedExampleFiles training/examples/*.jsonl)
add_executable(train_default_model training/main.cc)
target_link_libraries(train_default_model PRIVATE mailcell_training)
set_target_properties(train_default_model PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/support.model
  COMMAND train_default_model ${PROJECT_BINARY_DIR}/support.model
  DEPENDS train_default_model
  COMMENT "Training the default model")
add_custom_target(mailcell_default_model ALL DEPENDS ${PROJECT_BINARY_DIR}/support.model)

mailcell_library(app FOLDERS . caller config doctor monitor mta review
  PUBLIC mailcell_dispatch mailcell_milter mailcell_triage mailcell_web
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::libutf8proc tomlplusplus::tomlplusplus ${SYSTEMD_LIBRARY})
configure_file(${PROJECT_SOURCE_DIR}/packaging/mailcell-release ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mailcell-release COPYONLY)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cc selftest/*.cc training/local/*.cc)
add_executable(mailcell ${commands})
target_link_libraries(mailcell PRIVATE mailcell_app mailcell_training CLI11::CLI11 nlohmann_json::nlohmann_json SQLite::SQLite3)
mailcell_embed(mailcell app::commands::SampleConfig ${PROJECT_SOURCE_DIR}/configs/mailcell.toml)
mailcell_embed(mailcell app::commands::ManualFrame ${PROJECT_SOURCE_DIR}/packaging/man/mailcell.1.in)
# CLI11 is slow to compile, so it stays out of the commands' unit.
set_source_files_properties(commands/main.cc PROPERTIES
  COMPILE_DEFINITIONS MAILCELL_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)
