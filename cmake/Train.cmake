# Profile-guided optimisation of the libraries that play a trial.
#
# Each has a twin that counts its branches. A copy of the program, linked with the twins, plays a few scenarios, and the
# libraries are then compiled by those counts. So the program, the tests and an installation all link the same objects.
set(RESPITE_TRAINED "")
if(RESPITE_TRAIN AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND NOT CMAKE_CROSSCOMPILING)
  set(RESPITE_TRAINED engine expedition)
endif()

# In a list of libraries to link, lets the twins stand in for whatever must be built before the training: the trainer,
# and the archives that it is made of. An archive takes nothing from them but their headers.
function(respite_allow_twins list)
  foreach(name IN LISTS RESPITE_TRAINED)
    set(either "$<IF:$<BOOL:$<TARGET_PROPERTY:RESPITE_BEFORE_TRAINING>>,respite_${name}_counting,respite_${name}>")
    list(TRANSFORM ${list} REPLACE "^respite::${name}$" "$<BUILD_INTERFACE:${either}>$<INSTALL_INTERFACE:\\0>")
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# For the end of the library's own folder, when all has been said about it.
function(respite_add_twin library)
  set(twin ${library}_counting)
  add_library(${twin} STATIC)
  foreach(property SOURCES COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES
                   INTERFACE_COMPILE_DEFINITIONS INTERFACE_COMPILE_FEATURES INTERFACE_INCLUDE_DIRECTORIES
                   INTERFACE_LINK_LIBRARIES UNITY_BUILD UNITY_BUILD_BATCH_SIZE RESPITE_BEFORE_TRAINING)
    get_property(value TARGET ${library} PROPERTY ${property})
    set_property(TARGET ${twin} PROPERTY ${property} ${value})
  endforeach()
  set_target_properties(${twin} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  foreach(pass ${twin} ${library})
    # GCC would otherwise know a function by the name of its object file, which differs between the two.
    target_compile_options(${pass} PRIVATE --param=profile-func-internal-id=1)
    # A cached object would write its counts to the folder of whichever build made it.
    set_target_properties(${pass} PROPERTIES CXX_COMPILER_LAUNCHER "")
  endforeach()
  target_compile_options(${twin} PRIVATE -fprofile-generate)
  target_compile_options(${library} PRIVATE -fprofile-use -fprofile-partial-training)
  # Dice make most branches unpredictable, and these passes, which copy code, only add more.
  target_compile_options(${library} PRIVATE -fno-split-paths -fno-tracer -fno-unroll-loops -fno-peel-loops
                                            -fno-tree-slp-vectorize)
  # A turn is many small steps, and the counts keep this to the ones that are taken often.
  target_compile_options(${library} PRIVATE --param=max-inline-insns-auto=120 --param=inline-unit-growth=200
                                            --param=large-function-insns=10000 --param=large-function-growth=400)
  # Creatures are copied often, and the string instructions take longer to start than that takes.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(${library} PRIVATE -mstringop-strategy=libcall)
  endif()
  add_dependencies(${library} respite_training)
endfunction()

# respite_add_trainer(MAIN LIBRARY): the source and the library that the program is made of.
function(respite_add_trainer main library)
  set(twins "")
  set(objects "")
  foreach(name IN LISTS RESPITE_TRAINED)
    list(APPEND twins respite_${name}_counting)
    list(APPEND objects $<TARGET_PROPERTY:respite_${name},BINARY_DIR>/CMakeFiles/respite_${name})
  endforeach()

  add_executable(respite_trainer ${main})
  set_target_properties(respite_trainer PROPERTIES RESPITE_BEFORE_TRAINING ON EXPORT_COMPILE_COMMANDS OFF)
  # Whole, so that every source gets counts, and GCC's warning of missing ones means something.
  target_link_libraries(respite_trainer PRIVATE -Wl,--whole-archive ${twins} -Wl,--no-whole-archive ${library})
  target_link_options(respite_trainer PRIVATE -fprofile-generate)

  set(script ${PROJECT_SOURCE_DIR}/cmake/TrainingRun.cmake)
  add_custom_command(
    OUTPUT training.log
    COMMAND ${CMAKE_COMMAND} -DTRAINER=$<TARGET_FILE:respite_trainer> -DSOURCE=${PROJECT_SOURCE_DIR}
            "-DOBJECTS=${objects}" -P ${script}
    DEPENDS respite_trainer ${script}
    COMMENT "Playing a few scenarios to guide the optimiser"
    VERBATIM)
  add_custom_target(respite_training DEPENDS training.log)
endfunction()
