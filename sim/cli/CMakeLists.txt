find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

respite_library(
  cli
  PUBLIC respite::api
  PRIVATE respite::speed Boost::program_options fmt::fmt)

add_executable(respite main.cpp)
target_link_libraries(respite PRIVATE respite::cli)
respite_compile_options(respite)
set_target_properties(respite PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(RESPITE_TRAINED)
  respite_add_trainer(main.cpp respite::cli)
endif()
