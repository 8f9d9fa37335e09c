file(GLOB fuzzer_sources CONFIGURE_DEPENDS *_fuzzer.cpp)

if(NOT PLASMOB_FUZZ)
  # Never built: it gives clang-tidy and editors the fuzzers' compile commands.
  add_library(plasmob_fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzer_sources})
  target_link_libraries(plasmob_fuzzers PRIVATE plasmob_library)
  return()
endif()

# The library again, less the parts that parse nothing and are slow to instrument.
set(parser_sources ${library_sources})
list(FILTER parser_sources INCLUDE REGEX "/src/((base|seq|io|calls|bin)/[^/]*|(model/model_file|recon/(draft|assembly_graph))\\.cpp)$")
add_library(plasmob_parsers STATIC ${parser_sources})
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES)
  get_target_property(value plasmob_library ${property})
  set_target_properties(plasmob_parsers PROPERTIES ${property} "${value}" INTERFACE_${property} "${value}")
endforeach()
target_compile_definitions(plasmob_parsers PRIVATE PLASMOB_VERSION="${PROJECT_VERSION}")

foreach(source ${fuzzer_sources})
  get_filename_component(fuzzer ${source} NAME_WE)
  add_executable(${fuzzer} ${source})
  target_link_libraries(${fuzzer} PRIVATE plasmob_parsers -fsanitize=fuzzer)
endforeach()
