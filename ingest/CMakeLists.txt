add_subdirectory(model)
add_subdirectory(agent)
add_subdirectory(extract)
add_subdirectory(mime)
