# Plays the TRAINER, and puts its counts where GCC looks for them: beside the objects of the real libraries.
# Each of OBJECTS is such a library's folder of objects, without the ending.
file(REMOVE training.log)
foreach(folder IN LISTS OBJECTS)
  file(GLOB_RECURSE stale ${folder}_counting.dir/*.gcda ${folder}.dir/*.gcda)
  if(stale)
    file(REMOVE ${stale})
  endif()
endforeach()

# One thread and fixed seeds, so that every build gets the same counts.
function(play)
  execute_process(COMMAND ${TRAINER} run --threads 1 --out training ${ARGN} OUTPUT_VARIABLE said ERROR_VARIABLE said
                  RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The training run failed (${status}):\n${said}")
  endif()
  set(log "${log}${said}" PARENT_SCOPE)
endfunction()
play(--trials 400)
play(--edition 2024 --level 8 --trials 150)
play(campaign --trials 40)
play(standard-day --level 11 --party barbarian,bard,monk,sorcerer --trials 400)
play(standard-day --level 17 --party paladin,druid,ranger,warlock --trials 400)
play(${SOURCE}/tests/cases/reference-fight.toml --trials 20000)

foreach(folder IN LISTS OBJECTS)
  file(COPY ${folder}_counting.dir/ DESTINATION ${folder}.dir FILES_MATCHING PATTERN *.gcda)
endforeach()
file(WRITE training.log "${log}")
