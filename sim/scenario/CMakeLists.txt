respite_library(scenario PUBLIC respite::engine respite::input respite::content $<TARGET_NAME_IF_EXISTS:respite::rules> PRIVATE respite::import)
