add_library(mailcell_language_model STATIC
  circuit_breaker.cc
  language_model.cc
  masking.cc
  prompt.cc
  provider.cc
  schema.cc)
target_link_libraries(mailcell_language_model
  PUBLIC mailcell_protocol
  PRIVATE nlohmann_json::nlohmann_json)
