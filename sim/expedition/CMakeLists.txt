respite_library(expedition OPTIMISE 3 PUBLIC respite::scenario)
