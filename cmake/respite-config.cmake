include(CMakeFindDependencyMacro)

# The libraries are static, so a program that uses them links what they use.
find_dependency(Eigen3 CONFIG)
find_dependency(fmt)
find_dependency(TBB CONFIG)
find_dependency(tomlplusplus)
find_dependency(yaml-cpp CONFIG)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/respite-targets.cmake)
