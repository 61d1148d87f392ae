find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

respite_library(engine PUBLIC fmt::fmt)
target_include_directories(respite_engine SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})

# One translation unit lets the compiler inline across files, without asking link-time optimisation of users.
if(CMAKE_BUILD_TYPE MATCHES "^Rel")
  set_target_properties(respite_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  file(GLOB fight_sources battle/*.cpp combat/*.cpp creature/creature.cpp creature/special_rules.cpp harm/*.cpp
                          tactics/*.cpp)
  set_source_files_properties(${fight_sources} PROPERTIES UNITY_GROUP fight)
endif()
