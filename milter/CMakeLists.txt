find_library(MILTER_LIBRARY milter REQUIRED)

add_library(mailcell_milter STATIC answers.cc callbacks.cc client_network.cc connection.cc fingerprint.cc gate.cc heading.cc intake.cc routing.cc server.cc socket.cc verification.cc)
target_link_libraries(mailcell_milter
  PUBLIC mailcell_storage
  PRIVATE ${MILTER_LIBRARY} Threads::Threads)
