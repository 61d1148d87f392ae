respite_library(story PUBLIC respite::engine PRIVATE fmt::fmt)
