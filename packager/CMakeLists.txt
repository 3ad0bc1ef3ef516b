set(compiles_large_units ${GAMESHIP_LARGE_UNITS})
# The top layer comes first, so that a build starts with the longest units and ends with all cores busy.
if(Gameship_IS_TOP_LEVEL)
  add_subdirectory(tool)
endif()

# The other layers, the lowest first. Each includes only what stands before it, which .ci/check-layers holds it to.
add_subdirectory(common)
add_subdirectory(runtime/paths)
# Every C++ game links these. As C++20 they would define members of libstdc++'s std::string, and the linker would take
# them, with all the rest, into a game that calls nothing of Gameship's.
set_target_properties(gameship_base gameship_formats gameship_assets gameship_paths PROPERTIES CXX_STANDARD 17)
add_subdirectory(runtime/vfs)
add_subdirectory(runtime/resources)
add_subdirectory(runtime/update)
# In position-independent code GCC otherwise inlines no function that a shared library could export.
foreach(library IN ITEMS base formats assets zip vfs resources)
  target_compile_options(gameship_${library} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>")
endforeach()
