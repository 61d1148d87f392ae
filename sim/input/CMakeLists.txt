respite_library(input PUBLIC respite::engine PRIVATE fmt::fmt)
