respite_library(content PUBLIC respite::engine respite::input PRIVATE respite::story respite::reports fmt::fmt)
