respite_library(expedition PUBLIC respite::scenario)
respite_compile_whole(expedition)
