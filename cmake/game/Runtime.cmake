# Lets a game call gameship::paths with no line of its own, and leaves a game that does not call it as it was.

# Sets `out` to whether `target` got the runtime. A program in C does not, as it would then be linked as C++.
function(_gameship_offer_runtime out target game)
  _gameship_holds_cxx(holds_cxx ${target})
  _gameship_variable_of(has_compiler ${target} CMAKE_CXX_COMPILER_LOADED)
  if(NOT holds_cxx OR NOT has_compiler OR NOT TARGET gameship::paths)
    set(${out} FALSE PARENT_SCOPE)
    return()
  endif()
  set(${out} TRUE PARENT_SCOPE)

  if(NOT TARGET gameship::paths_in_any_standard)
    add_library(gameship::paths_in_any_standard INTERFACE IMPORTED GLOBAL)
    set_property(TARGET gameship::paths_in_any_standard PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:gameship::paths>)
    foreach(property IN ITEMS INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS INTERFACE_COMPILE_OPTIONS)
      set_property(TARGET gameship::paths_in_any_standard PROPERTY ${property}
        $<TARGET_PROPERTY:gameship::paths,${property}>)
    endforeach()
  endif()
  # By property, as target_link_libraries() would tie the project to its plain or its keyword form.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES gameship::paths_in_any_standard)

  # A game with ASSETS has to ask where they are, in C++17, unless it has chosen a standard and so another way.
  get_property(assets TARGET ${game} PROPERTY _GAMESHIP_ASSETS)
  get_property(standard TARGET ${target} PROPERTY CXX_STANDARD)
  _gameship_variable_of(flags ${target} CMAKE_CXX_FLAGS)
  if(NOT "${assets}" STREQUAL "" AND NOT standard AND NOT flags MATCHES "[-/]std[=:]")
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_FEATURES cxx_std_17)
  endif()
endfunction()

function(_gameship_holds_cxx out target)
  _gameship_linked_items(linked ${target})
  set(${out} TRUE PARENT_SCOPE)
  if(linked MATCHES "(^|;)gameship(::|_)")
    return()
  endif()
  _gameship_compiled_targets(compiled ${linked})
  foreach(part IN LISTS compiled)
    get_property(sources TARGET ${part} PROPERTY SOURCES)
    if(sources MATCHES "\\.(cpp|CPP|cc|cxx|c\\+\\+|C|mm|cppm|ixx)([;>,]|$)")
      return()
    endif()
  endforeach()
  set(${out} FALSE PARENT_SCOPE)
endfunction()

# Only an executable holds the choice of roots. It exports it, so that an engine in a shared library sees it too.
function(_gameship_compile_game_info executable definitions)
  cmake_path(SET source NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../packager/runtime/paths/game/game_roots.cpp")
  _gameship_variable_of(cxx17 ${executable} CMAKE_CXX17_STANDARD_COMPILE_OPTION)
  set_property(TARGET ${executable} APPEND PROPERTY SOURCES "${source}")
  set_property(TARGET ${executable} APPEND PROPERTY COMPILE_DEFINITIONS ${definitions})
  set_source_files_properties("${source}" TARGET_DIRECTORY ${executable} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_LINTING ON COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,/WX-,-w;${cxx17}>")

  get_property(exports TARGET ${executable} PROPERTY ENABLE_EXPORTS)
  get_property(import_library TARGET ${executable} PROPERTY ARCHIVE_OUTPUT_NAME)
  if(WIN32 AND NOT exports AND NOT import_library)
    # The export makes the linker write an import library, which must not replace a library of the game's name.
    set_property(TARGET ${executable} PROPERTY ARCHIVE_OUTPUT_NAME ${executable}_exports)
  elseif(NOT WIN32 AND NOT APPLE AND NOT EMSCRIPTEN)
    target_link_options(${executable} PRIVATE LINKER:--export-dynamic-symbol=gameship_game)
  endif()
endfunction()

# A variable as the target's own directory has it.
function(_gameship_variable_of out target name)
  get_target_property(directory ${target} BINARY_DIR)
  get_directory_property(value DIRECTORY "${directory}" DEFINITION ${name})
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
