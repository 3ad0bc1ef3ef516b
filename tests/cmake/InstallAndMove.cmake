# Installs this build once for all the tests, then moves it, so that each of them also shows it to be relocatable.
file(REMOVE_RECURSE "${prefix}" "${prefix}.first")
execute_process(COMMAND "${CMAKE_COMMAND}" --install "${build_tree}" --config "${configuration}" --prefix "${prefix}.first"
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${prefix}.first" "${prefix}")
