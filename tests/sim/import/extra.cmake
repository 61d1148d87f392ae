target_link_libraries(import_tests PRIVATE respite::content)

# Compares the importer with reference data that is not in the repository; see docs/importing.md.
add_executable(check_import checks/check_import.cpp)
target_link_libraries(check_import PRIVATE respite::import respite::content respite::reports fmt::fmt)
respite_compile_options(check_import)
