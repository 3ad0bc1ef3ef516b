# Configures and builds the packager in `folder`. A generated build.cmake sets the variables and includes this.
cmake_policy(VERSION 3.25...4.1)

# GUARD FILE crashes CMake 3.25 in a script.
file(LOCK "${folder}" DIRECTORY GUARD PROCESS)
set(hidden MAKEFLAGS MAKELEVEL MFLAGS)
if(is_cross_build)
  # With these, the packager would be built for the game's system.
  list(APPEND hidden CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE CMAKE_PREFIX_PATH)
endif()
foreach(variable IN LISTS hidden)
  unset(ENV{${variable}})
endforeach()

file(READ "${folder}/cache.cmake" settings)
string(APPEND settings "${source_tree};${options}")
set(previous "")
if(EXISTS "${folder}/configured.txt")
  file(READ "${folder}/configured.txt" previous)
endif()
if(NOT settings STREQUAL previous OR NOT EXISTS "${folder}/build/CMakeCache.txt")
  message(STATUS "Building the packager, once for this build tree. GAMESHIP_EXECUTABLE can name one that you have.")
  file(REMOVE "${folder}/configured.txt")
  execute_process(RESULT_VARIABLE failed COMMAND "${CMAKE_COMMAND}" -S "${source_tree}" -B "${folder}/build" --fresh
    -C "${folder}/cache.cmake" -DCMAKE_BUILD_TYPE=Release -DGAMESHIP_BUILD_TESTS=OFF -DGAMESHIP_INSTALL=OFF
    -DGAMESHIP_QUICK_BUILD=ON -DGAMESHIP_WARNINGS_AS_ERRORS=OFF --no-warn-unused-cli ${options})
  if(failed)
    message(FATAL_ERROR "The packager could not be configured; the cause is above.")
  endif()
  file(WRITE "${folder}/configured.txt" "${settings}")
endif()

if(NOT DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(ENV{CMAKE_BUILD_PARALLEL_LEVEL} ${cores})
endif()
set(log "")
set(capture "")
if(EXISTS "${packager}")
  set(capture OUTPUT_VARIABLE log ERROR_VARIABLE log)
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${folder}/build" --config Release --target gameship ${capture}
  RESULT_VARIABLE failed)
if(failed)
  message(NOTICE "${log}")
  message(FATAL_ERROR "The packager could not be built; the cause is above.")
endif()
