# What `cmake --install` and the packages hold.
include(CMakePackageConfigHelpers)

install(TARGETS respite)
install(FILES LICENSE NOTICE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)
# The workbench, if scripts/workbench has built it.
install(FILES ${PROJECT_SOURCE_DIR}/build-web/respite.html DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/respite OPTIONAL)

# install_output(PATH ARGUMENTS...): installs at PATH what the program prints for those arguments.
function(install_output path)
  set(output ${PROJECT_BINARY_DIR}/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${output} COMMAND respite ${ARGN} > ${output} DEPENDS respite VERBATIM)
  target_sources(respite_shared_files PRIVATE ${output})
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY share)
  install(FILES ${output} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/${folder})
endfunction()

add_custom_target(respite_shared_files ALL)
install_output(share/respite/scenario.schema.json schema scenario)
install_output(share/respite/rules.schema.json schema rules)
install_output(share/man/man1/respite.1 manual)
install_output(share/bash-completion/completions/respite completion bash)
install_output(share/zsh/vendor-completions/_respite completion zsh)

# The libraries, for find_package(respite).
get_property(libraries GLOBAL PROPERTY RESPITE_LIBRARIES)
list(REMOVE_ITEM libraries cli desk)
list(TRANSFORM libraries PREPEND respite_)
install(TARGETS ${libraries} EXPORT respite)
install(
  DIRECTORY engine reports sim text
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/respite
  FILES_MATCHING
  PATTERN *.hpp
  PATTERN cli EXCLUDE
  PATTERN desk EXCLUDE
  PATTERN page EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/respite)
install(EXPORT respite NAMESPACE respite:: FILE respite-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(respite-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/respite-config.cmake ${PROJECT_BINARY_DIR}/respite-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Respite authors")
set(CPACK_PACKAGE_VENDOR "The Respite authors")
set(CPACK_PACKAGE_DESCRIPTION "Plays thousands of expeditions under two or more sets of resting rules,
and reports how often the party dies and how it wears down.")
set(CPACK_PACKAGE_FILE_NAME respite-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
