# These test the page's scripts, which no sanitizer sees.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  return()
endif()

find_program(NODE_PROGRAM node)
find_program(CHROMIUM_PROGRAM NAMES chromium chromium-browser google-chrome)
# A glob, so that the next build notices when `npm ci` has run.
file(GLOB browser_driver CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/node_modules/playwright-core/package.json)

add_test(NAME report_page COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_LIST_DIR}/page_test.js)
add_test(NAME report_controls COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_LIST_DIR}/controls_test.js)
add_test(NAME replay_page COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_LIST_DIR}/replay_test.js)
set_tests_properties(report_page report_controls replay_page PROPERTIES ENVIRONMENT RESPITE=$<TARGET_FILE:respite>)
if(NOT (NODE_PROGRAM AND CHROMIUM_PROGRAM AND browser_driver))
  message(WARNING "The tests of the page are disabled: they need Node.js, Chromium and `npm ci`")
  set_tests_properties(report_page report_controls replay_page PROPERTIES DISABLED ON)
endif()
