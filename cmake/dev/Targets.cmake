# The flags of Gameship's own targets. None of them reaches a game.
function(_gameship_configure_target target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF POSITION_INDEPENDENT_CODE ON COMPILE_WARNING_AS_ERROR ${GAMESHIP_WARNINGS_AS_ERRORS}
    UNITY_BUILD ${GAMESHIP_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE "${Gameship_SOURCE_DIR}/packager")
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /permissive- /bigobj /EHsc)
    if(Gameship_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
      # The older preprocessor cannot turn a raw string into text, as the tests' macros do.
      target_compile_options(${target} PRIVATE /Zc:preprocessor)
    endif()
  else()
    # Designated initialisers leave members out on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 sees an overlap in "text" + std::string(...).
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
  endif()
  if(GAMESHIP_QUICK_BUILD AND Gameship_IS_TOP_LEVEL AND NOT MSVC)
    target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O1;-ftree-vectorize>")
  endif()
  if(NOT Gameship_IS_TOP_LEVEL)
    # A game's own flags reach this directory. Those for its warnings, or against exceptions, must not break the build.
    set_target_properties(${target} PROPERTIES FOLDER Gameship CXX_CLANG_TIDY "" CXX_CPPCHECK "")
    target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/WX-,-w;-fexceptions>")
    # Nor must a -std= among its compile options, which come after the flag that CMake chooses.
    foreach(standard IN ITEMS 17 20)
      set(is_chosen "$<AND:$<COMPILE_LANGUAGE:CXX>,$<STREQUAL:$<TARGET_PROPERTY:CXX_STANDARD>,${standard}>>")
      target_compile_options(${target} PRIVATE "$<${is_chosen}:${CMAKE_CXX${standard}_STANDARD_COMPILE_OPTION}>")
    endforeach()
  endif()
endfunction()

# Adds the C++ files of each folder to a target. A file named *_posix.cpp or *_windows.cpp serves that OS only.
# The portable files of one folder are compiled together, or where `compiles_large_units` is set those of the whole
# target. So their file-local names must differ, from each other and from the names in their headers.
function(_gameship_add_folders target)
  _gameship_glob_literal(here "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${here}/${folder}/*.cpp")
    if(WIN32)
      list(FILTER sources EXCLUDE REGEX "_posix(_test)?\\.cpp$")
    else()
      list(FILTER sources EXCLUDE REGEX "_windows(_test)?\\.cpp$")
    endif()
    target_sources(${target} PRIVATE ${sources})
    if(compiles_large_units)
      # The macros of <windows.h> must reach no other file.
      list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
      set(group ${target})
    else()
      list(FILTER sources EXCLUDE REGEX "_(posix|windows)\\.cpp$")
      string(MAKE_C_IDENTIFIER "${folder}" group)
    endif()
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# _gameship_add_library(<target> <folder>...): a static library. Its public headers, if any, are in include/.
function(_gameship_add_library target)
  add_library(${target} STATIC)
  _gameship_configure_target(${target})
  _gameship_add_folders(${target} ${ARGN})
  target_compile_features(${target} INTERFACE cxx_std_17)
  # Make and MSBuild would otherwise start on a library only when those below it are done.
  set_target_properties(${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
  set_property(GLOBAL APPEND PROPERTY _GAMESHIP_LIBRARY_TARGETS ${target})
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/include")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  endif()
endfunction()
