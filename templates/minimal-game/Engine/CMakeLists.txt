# Static, or shared with -DBUILD_SHARED_LIBS=ON. Either way it knows nothing of any game's folders.
add_library(Engine engine.cpp)
set_target_properties(Engine PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_include_directories(Engine PUBLIC .)
target_link_libraries(Engine PUBLIC gameship::paths)
gameship_add_engine(Engine ASSETS Assets)
