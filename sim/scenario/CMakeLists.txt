respite_library(scenario PUBLIC respite::engine respite::input respite::content respite::rules PRIVATE respite::import)
