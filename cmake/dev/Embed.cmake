# _gameship_embed(<target> <pattern>...) links files into a target, for tool/base/embedded.hpp.
# The patterns start at Gameship's top folder, and reach into subfolders.
function(_gameship_embed target)
  _gameship_glob_literal(top "${Gameship_SOURCE_DIR}")
  list(TRANSFORM ARGN PREPEND "${top}/")
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${Gameship_SOURCE_DIR}" ${ARGN})
  list(FILTER names EXCLUDE REGEX "/(build|dist|out|\\.vs|\\.cache|\\.idea)/|/CMakeUserPresets\\.json$")
  list(SORT names)
  list(TRANSFORM names PREPEND "${Gameship_SOURCE_DIR}/" OUTPUT_VARIABLE files)

  set(listing "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.txt")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake")
  file(GENERATE OUTPUT "${listing}" CONTENT "${names}")
  add_custom_command(OUTPUT "${source}" DEPENDS ${files} "${listing}" "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dtop=${Gameship_SOURCE_DIR}" "-Dlisting=${listing}" "-Dsource=${source}" -P "${script}")
  # A library of its own, as Make lets all else wait for one that has a generated source.
  add_library(${target}_files STATIC "${source}")
  _gameship_configure_target(${target}_files)
  target_link_libraries(${target} PRIVATE ${target}_files)
endfunction()
