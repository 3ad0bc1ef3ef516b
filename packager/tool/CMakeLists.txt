# _add_layer(<folder> [<library>...]): the target gameship_tool_<folder>, from the folder and those in it. It links the
# layer before it, and the libraries.
#
# Most of a small unit's time goes into the standard library's headers and templates, again for each unit. So with
# large units, only the layers in `first_of_unit` are libraries. Each other is an alias of the one that it joins.
set(first_of_unit base binaries launch)
function(_add_layer folder)
  _gameship_glob_literal(here "${CMAKE_CURRENT_SOURCE_DIR}")
  file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${here}/${folder}/*.cpp")
  list(TRANSFORM folders REPLACE "/[^/]+$" "")
  list(REMOVE_DUPLICATES folders)
  if(compiles_large_units AND NOT folder IN_LIST first_of_unit)
    _gameship_add_folders(${layer_below} ${folders})
    target_link_libraries(${layer_below} PRIVATE ${ARGN})
    add_library(gameship_tool_${folder} ALIAS ${layer_below})
    return()
  endif()
  _gameship_add_library(gameship_tool_${folder} ${folders})
  target_link_libraries(gameship_tool_${folder} PUBLIC ${layer_below} PRIVATE ${ARGN})
  set(layer_below gameship_tool_${folder} PARENT_SCOPE)
endfunction()

set(layer_below gameship_assets gameship_markup gameship_patch gameship_zip gameship_builtins gameship_dep::fmt)
_add_layer(base gameship_dep::xxhash)
_add_layer(diagnostics)
_add_layer(settings)
_add_layer(plan)
_add_layer(readers gameship_dep::pugixml)
_add_layer(checks gameship_dep::utf8proc)
_add_layer(binaries)
_add_layer(platforms gameship_dep::pugixml gameship_dep::stb)
_add_layer(archive gameship_dep::archive gameship_dep::deflate gameship_dep::zlib)
_add_layer(output gameship_dep::archive)
_add_layer(launch gameship_dep::civetweb gameship_dep::sodium gameship_dep::stb $<$<BOOL:${WIN32}>:ws2_32>)
_add_layer(commands gameship_dep::sodium gameship_dep::zstd)
# Everything but the command line, for tests and fuzzers.
add_library(gameship_tool ALIAS ${layer_below})

target_compile_definitions(gameship_tool_base PRIVATE "GAMESHIP_VERSION=\"${Gameship_VERSION}\"")
include("${Gameship_SOURCE_DIR}/cmake/dev/Embed.cmake")
_gameship_embed(gameship_tool_base templates/starter-game/* templates/project/* packager/tool/commands/report/page/*
  packager/tool/commands/publish/page/* packager/tool/launch/web/*.js
  packager/tool/platforms/linux/*.sh packager/tool/platforms/web/page/*)

add_executable(gameship)
_gameship_configure_target(gameship)
_gameship_add_folders(gameship cli cli/commands)
target_link_libraries(gameship PRIVATE gameship_tool gameship_dep::cli11)
set_target_properties(gameship PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${Gameship_BINARY_DIR}/bin>")
if(compiles_large_units AND NOT MSVC)
  # Under 4% of a verify's or a repack's time is spent in these two, and -O1 compiles in a fifth less time.
  set(cold_targets gameship_tool_launch gameship)
  set(level -O1)
  if(GAMESHIP_QUICK_BUILD)
    list(APPEND cold_targets gameship_tool_binaries)
    set(level -Og)
  endif()
  foreach(target IN LISTS cold_targets)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  endforeach()
endif()
if(MSVC)
  # As much as on Linux, for the deepest JSON and folders that the limits allow. The default is 1 MB.
  target_link_options(gameship PRIVATE /STACK:8388608)
endif()
add_executable(gameship::gameship ALIAS gameship)
