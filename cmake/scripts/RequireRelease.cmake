# cmake -Dfolder=<the game's folder> -P RequireRelease.cmake fails for a development build.
include("${CMAKE_CURRENT_LIST_DIR}/Pack.cmake")
_gameship_require_release("${folder}")
