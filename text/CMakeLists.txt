find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

respite_library(text PRIVATE fmt::fmt ${UTF8PROC_LIBRARY})
target_include_directories(respite_text SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
