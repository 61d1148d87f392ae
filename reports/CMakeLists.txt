find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

respite_library(reports PRIVATE fmt::fmt ${LIBCSV_LIBRARY} ${UTF8PROC_LIBRARY})
target_include_directories(respite_reports SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR})
