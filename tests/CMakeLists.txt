find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

# Optimising the tests themselves would take far longer than running them.
add_compile_options(-O0)

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2 rapidcheck respite::story)
target_include_directories(test_main PUBLIC ${PROJECT_SOURCE_DIR})
respite_compile_options(test_main)

# One program for each library, from the folder here that mirrors the library's own.
get_property(libraries GLOBAL PROPERTY RESPITE_LIBRARIES)
foreach(name IN LISTS libraries)
  get_target_property(source_folder respite_${name} SOURCE_DIR)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${source_folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE respite::${name} test_main)
    respite_compile_options(${name}_tests)
    respite_precompile_for_tests(${name}_tests)
    # Under the sanitizers the long tests take minutes.
    add_test(NAME ${name} COMMAND ${name}_tests "$<IF:$<CONFIG:Sanitize>,~[long],*>")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/extra.cmake OPTIONAL)
  endif()
endforeach()

# Millions of trials and whole studies, so only for the optimised program.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
if(CMAKE_BUILD_TYPE MATCHES "^Rel")
  add_test(NAME known_cases COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-cases $<TARGET_FILE:respite>)
  add_test(NAME house_rules COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-cases $<TARGET_FILE:respite>
                                    ${CMAKE_CURRENT_SOURCE_DIR}/house-rules)
  add_test(NAME process COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-process $<TARGET_FILE:respite>)
  add_test(NAME manual COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/manual/check-manual $<TARGET_FILE:respite>)
  add_test(NAME figures COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/manual/check-figures $<TARGET_FILE:respite>)
endif()
