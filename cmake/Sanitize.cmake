# The build type Sanitize: ASan, UBSan and the standard library's own checks. It is unoptimised, to compile quickly.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g1 -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()
