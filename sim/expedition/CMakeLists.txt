respite_library(expedition PUBLIC respite::scenario)
