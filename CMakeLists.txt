cmake_minimum_required(VERSION 4.4)
project(plasmob VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Tells whether a plasmid contig can move between bacteria, and by which relaxase family")

# Clang serves for the fuzzers, on GCC's standard library.
set(oldest_GNU 16)
set(oldest_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_${CMAKE_CXX_COMPILER_ID})
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}, but plasmob needs GCC 16; "
                      "set CXX to that and configure a new build folder")
endif()

option(PLASMOB_TORCH "Build the libtorch module, which train and --backend torch need" ON)
option(PLASMOB_TESTS "Build the tests" ON)
option(PLASMOB_FUZZ "Build the libFuzzer targets, as scripts/fuzz does" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The torch module takes parts of the library, and shows only its entry point.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -fno-math-errno)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET htslib)
find_package(BZip2 REQUIRED)
pkg_check_modules(COMPRESSION REQUIRED IMPORTED_TARGET libisal liblzma libzstd)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/((main|make_manual)\\.cpp$|train/torch/)")
add_library(plasmob_library STATIC ${library_sources})
# Highway includes each kernel file again by its path under src.
target_include_directories(plasmob_library PUBLIC include PRIVATE src)
# The kernels keep arrays of vectors, which the scalable instruction sets do not allow; Arm uses NEON.
target_compile_definitions(plasmob_library PUBLIC HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
# fmt/core.h compiles far faster than fmt/format.h, but newer versions leave fmt::format out unless asked.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_definitions(plasmob_library PUBLIC FMT_DEPRECATED_HEAVY_CORE)
endif()
set_source_files_properties(src/base/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS PLASMOB_VERSION="${PROJECT_VERSION}")
target_link_libraries(plasmob_library
  PUBLIC fmt::fmt Threads::Threads PkgConfig::HIGHWAY
  PRIVATE CLI11::CLI11 spdlog::spdlog PkgConfig::HTSLIB BZip2::BZip2 PkgConfig::COMPRESSION
          PkgConfig::XXHASH ${CMAKE_DL_LIBS})
# These take most of a source's time to compile. scripts/lint does without, and so finds a missing include.
set(common_headers <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional> <span> <string> <vector>
                   <fmt/core.h>)
target_precompile_headers(plasmob_library PRIVATE ${common_headers})
include(src/report/page/embed.cmake)
embed_report_page(plasmob_library)

add_executable(plasmob src/main.cpp)
target_link_libraries(plasmob PRIVATE plasmob_library)

if(PLASMOB_TORCH)
  add_subdirectory(src/train/torch)
endif()

include(cmake/install.cmake)
include(cmake/packages.cmake)
include(cmake/static.cmake)

if(PLASMOB_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(scripts/benchmark)
endif()
if(PLASMOB_TESTS OR PLASMOB_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
