find_package(Catch2 REQUIRED)

set(PLASMOB_TEST_FILES "*_test.cpp" CACHE STRING "The names of the test files to build")
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${PLASMOB_TEST_FILES} support/*.cpp)
add_executable(plasmob_tests ${test_sources})
target_include_directories(plasmob_tests PRIVATE .)
target_link_libraries(plasmob_tests PRIVATE plasmob_library Catch2::Catch2)
target_compile_definitions(plasmob_tests PRIVATE
  PLASMOB_HAS_TORCH=$<BOOL:${PLASMOB_TORCH}> PLASMOB_BINARY="$<TARGET_FILE:plasmob>" PLASMOB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Catch2's macros take far longer to optimise than the tests take to run.
target_compile_options(plasmob_tests PRIVATE -O0)
target_precompile_headers(plasmob_tests PRIVATE ${common_headers} support/catch.hpp)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Beside the program, so that both find the models and the torch module in the same way.
set_target_properties(plasmob_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(plasmob_tests plasmob)

include(Catch)
catch_discover_tests(plasmob_tests)
add_subdirectory(report)
