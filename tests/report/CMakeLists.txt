# A build of only some test files, as for ThreadSanitizer, leaves the browser out.
if(NOT PLASMOB_TEST_FILES STREQUAL "*_test.cpp")
  return()
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)
find_program(CHROMIUM NAMES chromium chromium-browser)
add_test(NAME "The report works in Chromium"
         COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py)
set_tests_properties("The report works in Chromium" PROPERTIES LABELS browser TIMEOUT 300
  ENVIRONMENT "PLASMOB=$<TARGET_FILE:plasmob>;CHROMIUM=${CHROMIUM};PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts")
if(NOT Python3_FOUND OR NOT CHROMIUM)
  message(WARNING "The report's page will not be tested: that needs Python 3 and Chromium")
  set_tests_properties("The report works in Chromium" PROPERTIES DISABLED ON)
endif()
