find_package(Eigen3 CONFIG REQUIRED)
target_link_libraries(expedition_tests PRIVATE Eigen3::Eigen)
