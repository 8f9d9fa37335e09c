add_executable(time_forest EXCLUDE_FROM_ALL time_forest.cpp)
target_link_libraries(time_forest PRIVATE plasmob_library)
# Beside the program, so that it finds the models in the same way.
set_target_properties(time_forest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
