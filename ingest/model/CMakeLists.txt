find_library(LINEAR_LIBRARY linear REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_library(mailcell_model STATIC
  comparison.cc
  corrections.cc
  evaluation.cc
  examples.cc
  features.cc
  mail_text.cc
  mail_view.cc
  model.cc
  model_file.cc
  phrases.cc
  training.cc)
# The examples are model-written and model-labelled, one file for each category.
mailcell_embed(mailcell_model ShippedExampleFiles ${CMAKE_CURRENT_SOURCE_DIR}/examples/*.jsonl)
target_link_libraries(mailcell_model
  PUBLIC mailcell_base
  PRIVATE ${LINEAR_LIBRARY} nlohmann_json::nlohmann_json PkgConfig::utf8proc)

add_executable(train_default_model train_default_model.cc)
target_link_libraries(train_default_model PRIVATE mailcell_model)
set_target_properties(train_default_model PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/support.model
  COMMAND train_default_model ${PROJECT_BINARY_DIR}/support.model
  DEPENDS train_default_model
  COMMENT "Training the default model")
add_custom_target(mailcell_default_model ALL DEPENDS ${PROJECT_BINARY_DIR}/support.model)
