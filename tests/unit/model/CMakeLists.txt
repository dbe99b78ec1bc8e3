mailcell_test(model_test SOURCES agent_test.cc grounding_test.cc model_test.cc retraining_test.cc LIBRARIES mailcell_agent)
add_dependencies(model_test mailcell_default_model)
