# Lets a release build start from the build tree, by links to the source roots where a release has its copies.
# A generated link_roots.cmake sets the variables and includes this.
cmake_policy(VERSION 3.25...4.1)
include("${CMAKE_CURRENT_LIST_DIR}/../game/Text.cmake")

# Replaces or, with no root, removes a link. A real folder of that name is the user's, and stays.
function(_gameship_link_root link root)
  if(CMAKE_HOST_WIN32)
    # A junction needs no privilege, unlike a symbolic link. In variables, the paths mean nothing to cmd.
    string(REPLACE "/" "\\" native_link "${link}")
    string(REPLACE "/" "\\" native_root "${root}")
    set(ENV{GAMESHIP_LINK} "${native_link}")
    set(ENV{GAMESHIP_ROOT} "${native_root}")
    execute_process(COMMAND cmd /d /c ".\\link_root.cmd" WORKING_DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
      RESULT_VARIABLE failed OUTPUT_QUIET)
  else()
    if(IS_SYMLINK "${link}")
      file(REMOVE "${link}")
    endif()
    if(NOT root STREQUAL "" AND NOT EXISTS "${link}")
      file(CREATE_LINK "${root}" "${link}" RESULT failed SYMBOLIC)
    endif()
  endif()
  if(failed)
    message(WARNING "The game will start from a release, but not from the build tree. No link could be made here:\n"
      "  ${link}")
  elseif(NOT root STREQUAL "" AND NOT IS_SYMLINK "${link}" AND NOT EXISTS "${link}/guids.db")
    message(NOTICE "gameship: note: in the build tree the game reads '${link}', which is a copy. "
      "For your current assets, remove it and link the game again.")
  endif()
endfunction()

# Links that an earlier configuration left in the other place would win, or mislead.
function(_gameship_unlink_roots folder)
  foreach(name IN ITEMS ProjectAssets EngineAssets)
    if(IS_SYMLINK "${folder}/${name}")
      _gameship_link_root("${folder}/${name}" "")
    endif()
  endforeach()
endfunction()

if(is_development)
  return()
endif()

cmake_path(GET executable PARENT_PATH folder)
string(REGEX REPLACE "\\.app/Contents/MacOS$" ".app/Contents/Resources" folder "${folder}")
if(shares_folder)
  _gameship_unlink_roots("${folder}")
  set(folder "${executable}.roots")
elseif(IS_DIRECTORY "${executable}.roots")
  _gameship_unlink_roots("${executable}.roots")
  file(REMOVE_RECURSE "${executable}.roots")
endif()

file(MAKE_DIRECTORY "${folder}")
foreach(name IN ITEMS ProjectAssets EngineAssets)
  if(NOT "${folder}/${name}" STREQUAL "${${name}}")
    _gameship_link_root("${folder}/${name}" "${${name}}")
  endif()
endforeach()

# The runtime takes from this what a release's manifest would tell it, such as the form of the metas.
if(EXISTS "${folder}/gameship.manifest.json")
  file(REMOVE "${folder}/gameship.settings.json")
else()
  _gameship_json_string(project_file "${project_file}")
  file(WRITE "${folder}/gameship.settings.json" "{\"extends\": ${project_file}}\n")
endif()
