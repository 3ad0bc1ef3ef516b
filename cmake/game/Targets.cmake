# A game's own targets and its install rule.

# Holds what is generated for a target, and the packager's caches.
function(_gameship_configuration_folder out target)
  set(folder "${CMAKE_BINARY_DIR}/_gameship/games/${target}")
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(is_multi_config)
    string(APPEND folder "/$<LOWER_CASE:$<CONFIG>>")
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# The packager runs directly, so that it has the terminal for its colours and its progress bar.
function(_gameship_add_targets game)
  _gameship_configuration_folder(folder ${game})
  cmake_path(SET script NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/RequireRelease.cmake")
  set(require_release COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" -P "${script}")
  set(packager COMMAND "$<TARGET_FILE:gameship::gameship>")
  set(project --project "${folder}/gameship.json")
  set(outputs --cache "${folder}/cache/release"
    --out "$<TARGET_GENEX_EVAL:${game},$<TARGET_PROPERTY:${game},_GAMESHIP_RELEASE_FOLDER>>"
    --archive "$<TARGET_GENEX_EVAL:${game},$<TARGET_PROPERTY:${game},_GAMESHIP_ARCHIVE_FOLDER>>/")
  set(common WORKING_DIRECTORY "${CMAKE_BINARY_DIR}" USES_TERMINAL VERBATIM)

  add_custom_target(${game}_release ${require_release} ${packager} pack ${project} ${outputs} ${common}
    COMMENT "Packing ${game}")
  add_custom_target(${game}_try ${require_release} ${packager} pack ${project} ${outputs} --try ${common}
    COMMENT "Packing and starting ${game}")
  add_custom_target(${game}_verify ${packager} verify ${project} ${common} COMMENT "Checking ${game}")
  add_custom_target(${game}_meta ${packager} meta ${project} ${common} COMMENT "Updating the metas of ${game}")
  foreach(suffix IN ITEMS release try verify meta)
    set_target_properties(${game}_${suffix} PROPERTIES FOLDER Gameship)
    add_dependencies(${game}_${suffix} gameship::gameship)
  endforeach()
endfunction()

function(_gameship_finish_targets game games)
  get_property(prerequisites TARGET ${game} PROPERTY _GAMESHIP_PREREQUISITES)
  list(PREPEND prerequisites ${game})
  foreach(suffix IN ITEMS release try verify)
    add_dependencies(${game}_${suffix} ${prerequisites})
  endforeach()

  # Several games cannot share one Release folder.
  set(release Release)
  if(NOT games STREQUAL game)
    set(release ${game}/Release)
  endif()
  get_property(output TARGET ${game} PROPERTY _GAMESHIP_OUTPUT_DIR)
  set(output_release Release)
  if("${output}" STREQUAL "")
    set(output "${CMAKE_BINARY_DIR}/dist")
    set(output_release ${release})
  else()
    foreach(other IN LISTS games)
      get_property(other_output TARGET ${other} PROPERTY _GAMESHIP_OUTPUT_DIR)
      if(NOT other STREQUAL game AND "${other_output}" STREQUAL output)
        set(output_release ${release})
      endif()
    endforeach()
  endif()
  _gameship_unevaluated(output "${output}")
  set_property(TARGET ${game} PROPERTY _GAMESHIP_RELEASE_FOLDER "${output}/${output_release}")
  set_property(TARGET ${game} PROPERTY _GAMESHIP_ARCHIVE_FOLDER "${output}")

  _gameship_write_record(${game} "${prerequisites}" ${release})
  _gameship_add_install_rule(${game})
endfunction()

# game.cmake holds what the scripts need to know of a game.
function(_gameship_write_record game prerequisites install_folder)
  _gameship_development_condition(development)
  get_property(name TARGET ${game} PROPERTY _GAMESHIP_NAME)
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  get_property(packager_script GLOBAL PROPERTY _GAMESHIP_PACKAGER_SCRIPT)
  _gameship_excluded_from_all(unbuilt ${prerequisites})

  set(script "set(configuration \"$<CONFIG>\")\nset(is_development ${development})\n")
  string(APPEND script "set(packager [==[$<TARGET_FILE:gameship::gameship>]==])\n")
  string(APPEND script "set(executable_name [==[$<TARGET_FILE_NAME:${game}>]==])\n")
  # An executable with a VERSION has that in its name, and a link without it.
  string(APPEND script "set(executable_link [==[$<TARGET_FILE_PREFIX:${game}>$<TARGET_FILE_BASE_NAME:${game}>"
    "$<TARGET_FILE_SUFFIX:${game}>]==])\n")
  set(build_tree "${CMAKE_BINARY_DIR}")
  foreach(variable IN ITEMS game name build_tree install_folder is_multi_config packager_script unbuilt)
    _gameship_append_set(${variable} "${${variable}}")
  endforeach()
  _gameship_configuration_folder(folder ${game})
  file(GENERATE OUTPUT "${folder}/game.cmake" CONTENT "${script}")
endfunction()

# Those of the targets that `package` and `install` do not build by themselves.
function(_gameship_excluded_from_all out)
  set(result "")
  foreach(target IN LISTS ARGN)
    get_property(excluded TARGET ${target} PROPERTY EXCLUDE_FROM_ALL)
    get_property(directory TARGET ${target} PROPERTY BINARY_DIR)
    get_property(imported TARGET ${target} PROPERTY IMPORTED)
    while(directory AND NOT excluded)
      get_property(excluded DIRECTORY "${directory}" PROPERTY EXCLUDE_FROM_ALL)
      get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
    endwhile()
    if(excluded AND NOT imported)
      list(APPEND result ${target})
    endif()
  endforeach()
  set(${out} "${result}" PARENT_SCOPE)
endfunction()

function(_gameship_add_install_rule game)
  cmake_path(SET script NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/Install.cmake")
  _gameship_cmake_string(script "${script}")
  _gameship_configuration_folder(folder ${game})
  # Under a project's old policies, install(CODE) evaluates no generator expression.
  string(REPLACE "$<LOWER_CASE:$<CONFIG>>" "<configuration>" folder "${folder}")
  _gameship_cmake_string(folder "${folder}")
  # The rule must run last. Under the old policy the subdirectories' rules follow it, and overwrite what was checked.
  cmake_policy(SET CMP0082 NEW)
  install(CODE "include(${script})\n  _gameship_install(${folder})" COMPONENT ${game})
endfunction()
