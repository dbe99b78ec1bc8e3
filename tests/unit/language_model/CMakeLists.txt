mailcell_test(language_model_test
  SOURCES agent_loop_test.cc conversation_test.cc
  LIBRARIES mailcell_agent_loop mailcell_app mailcell_mock_model nlohmann_json::nlohmann_json)
