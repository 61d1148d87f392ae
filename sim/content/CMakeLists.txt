respite_library(content PUBLIC respite::engine respite::input PRIVATE respite::reports fmt::fmt)
