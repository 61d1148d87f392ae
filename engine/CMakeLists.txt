find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

respite_library(engine OPTIMISE 3 PUBLIC fmt::fmt)
target_include_directories(respite_engine SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
