# The only target that sees libtorch. plasmob loads it for train and --backend torch.
find_package(Torch REQUIRED)

add_library(plasmob_torch MODULE dense_network.cpp fit_network.cpp fit_perceptron.cpp)
target_link_libraries(plasmob_torch PRIVATE plasmob_library ${TORCH_LIBRARIES})
# The arithmetic is in libtorch and the library; optimising these headers further only costs build time.
target_compile_options(plasmob_torch PRIVATE -O1)
set_target_properties(plasmob_torch PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(plasmob plasmob_torch)
