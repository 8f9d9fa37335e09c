# The program of the release archive: the same objects, linked statically. Debian has only shared builds of
# ISA-L, Highway, fmt, spdlog and xxHash's dispatcher, so scripts/release fetches their source packages.
set(sources ${PROJECT_BINARY_DIR}/static/sources)
if(NOT EXISTS ${sources})
  return()
endif()

set(isal ${sources}/libisal/bin/isa-l.a)
add_custom_command(OUTPUT ${isal} WORKING_DIRECTORY ${sources}/libisal COMMENT "Building ISA-L"
  COMMAND make --silent -f Makefile.unx lib units=igzip have_threads=n >make.log)

add_library(static_libraries STATIC EXCLUDE_FROM_ALL
  ${sources}/highway/hwy/aligned_allocator.cc ${sources}/highway/hwy/per_target.cc
  ${sources}/highway/hwy/targets.cc ${sources}/fmtlib/src/format.cc
  ${sources}/spdlog/src/async.cpp ${sources}/spdlog/src/color_sinks.cpp ${sources}/spdlog/src/spdlog.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_sources(static_libraries PRIVATE ${sources}/xxhash/xxh_x86dispatch.c)
endif()
target_include_directories(static_libraries PRIVATE ${sources}/highway)
target_compile_definitions(static_libraries PRIVATE SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL)
target_compile_options(static_libraries PRIVATE -O2 -w)

add_executable(plasmob_static EXCLUDE_FROM_ALL src/main.cpp ${isal})
target_include_directories(plasmob_static PRIVATE include)
# By its file, since the target would bring its shared libraries along.
add_dependencies(plasmob_static plasmob_library)
target_link_libraries(plasmob_static PRIVATE $<TARGET_FILE:plasmob_library> static_libraries ${isal}
  hts htscodecs deflate z bz2 lzma zstd xxhash Threads::Threads)
target_link_options(plasmob_static PRIVATE -static -s -Wl,-z,noexecstack)
set_target_properties(plasmob_static PROPERTIES OUTPUT_NAME plasmob RUNTIME_OUTPUT_DIRECTORY static)
