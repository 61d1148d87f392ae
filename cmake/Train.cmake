# respite_train(PROGRAM): profile-guided optimisation of the code that plays a trial.
#
# That code is compiled twice as one unit: with counters, into a copy of the program that plays a few scenarios, and
# then with those counts. The second object comes before the libraries in the link, so it takes the place of theirs.
function(respite_train program)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/*.cpp ${PROJECT_SOURCE_DIR}/sim/expedition/*.cpp)
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${sources})
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/trial.cpp)
  file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}")

  foreach(pass respite_counting respite_trained)
    add_library(${pass} OBJECT ${unit})
    target_link_libraries(${pass} PRIVATE fmt::fmt)
    target_include_directories(${pass} PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(${pass} SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
    respite_compile_options(${pass})
    # This names the file of counts, and the functions in it, alike for both passes.
    target_compile_options(${pass} PRIVATE "SHELL:-dumpbase '${CMAKE_CURRENT_BINARY_DIR}/trial'")
    # A cached object would write its counts to the folder of whichever build made it.
    set_target_properties(${pass} PROPERTIES CXX_COMPILER_LAUNCHER "" EXPORT_COMPILE_COMMANDS OFF)
  endforeach()

  add_executable(respite_trainer main.cpp $<TARGET_OBJECTS:respite_counting>)
  target_link_libraries(respite_trainer PRIVATE respite::cli)
  target_compile_options(respite_counting PRIVATE -fprofile-generate)
  target_link_options(respite_trainer PRIVATE -fprofile-generate)

  # One thread and fixed seeds, so that every build gets the same counts.
  set(counts ${CMAKE_CURRENT_BINARY_DIR}/trial.gcda)
  set(play respite_trainer run --threads 1 --out training)
  add_custom_command(
    OUTPUT ${counts}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${counts}
    COMMAND ${play} --trials 400 > training.log 2>&1
    COMMAND ${play} campaign --trials 40 > training.log 2>&1
    COMMAND ${play} standard-day --level 11 --party barbarian,bard,monk,sorcerer --trials 400 > training.log 2>&1
    COMMAND ${play} standard-day --level 17 --party paladin,druid,ranger,warlock --trials 400 > training.log 2>&1
    COMMAND ${play} ${PROJECT_SOURCE_DIR}/tests/cases/reference-fight.toml --trials 20000 > training.log 2>&1
    DEPENDS respite_trainer
    COMMENT "Playing a few scenarios to guide the optimiser")
  add_custom_target(respite_training DEPENDS ${counts})

  add_dependencies(respite_trained respite_training)
  target_compile_options(respite_trained PRIVATE -fprofile-use -fprofile-partial-training)
  # Dice make most branches unpredictable, and these passes, which copy code, only add more.
  target_compile_options(respite_trained PRIVATE -fno-split-paths -fno-tracer -fno-unroll-loops -fno-peel-loops
                                                 -fno-tree-slp-vectorize)
  target_sources(${program} PRIVATE $<TARGET_OBJECTS:respite_trained>)
endfunction()
