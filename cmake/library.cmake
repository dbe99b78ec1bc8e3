# mailcell_library(NAME FOLDERS ... [PUBLIC ...] [PRIVATE ...]) makes mailcell_NAME of all that is in
# those folders, but for a program's main.cc. So a file's folder decides what it is linked into.
function(mailcell_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND /*.cc)
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  list(TRANSFORM sources REPLACE "/\\./" /)
  add_library(mailcell_${name} STATIC ${sources})
  target_link_libraries(mailcell_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# mailcell_packages(NAME...) finds each with pkg-config, as PkgConfig::NAME. A version may follow it.
function(mailcell_packages)
  foreach(package IN LISTS ARGN)
    string(REGEX REPLACE ">=.*" "" name ${package})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${package})
  endforeach()
endfunction()
