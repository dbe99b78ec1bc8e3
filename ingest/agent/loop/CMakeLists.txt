add_library(mailcell_agent_loop STATIC
  agent_loop.cc
  briefing.cc
  conclusion.cc
  shell.cc
  step.cc
  toolbox.cc
  transcript.cc
  wording.cc
  work_folder.cc)
target_link_libraries(mailcell_agent_loop
  PUBLIC mailcell_agent
  PRIVATE mailcell_mime mailcell_extract nlohmann_json::nlohmann_json)
