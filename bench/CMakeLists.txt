find_package(benchmark REQUIRED)

# The yardstick is built the same way whatever the build type.
add_library(limit_kernel OBJECT limit_kernel.cpp)
target_include_directories(limit_kernel PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(limit_kernel PUBLIC cxx_std_20)
target_compile_options(limit_kernel PRIVATE -O3 -fno-lto)

add_executable(limit-kernel limit_kernel_main.cpp)
target_link_libraries(limit-kernel PRIVATE limit_kernel)

add_executable(suite suite.cpp)
target_link_libraries(suite PRIVATE limit_kernel respite::speed benchmark::benchmark_main)
respite_compile_options(suite)
