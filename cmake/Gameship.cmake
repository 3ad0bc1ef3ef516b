# The functions that a game calls. game/ runs while a project is configured, and scripts/ while it is built or packed.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.25...4.1)

foreach(part IN ITEMS AddGame Arguments BuildPaths CPack DataPaths Identity Links Packager ProjectFile Roots Runtime
    Search Settings Targets Text Web)
  include("${CMAKE_CURRENT_LIST_DIR}/game/${part}.cmake")
endforeach()
cmake_policy(POP)
