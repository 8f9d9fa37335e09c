add_executable(make_manual src/make_manual.cpp)
target_link_libraries(make_manual PRIVATE plasmob_library)
add_custom_command(OUTPUT plasmob.1 plasmob.bash COMMAND make_manual DEPENDS make_manual)
add_custom_target(manual ALL DEPENDS plasmob.1 plasmob.bash)

# The program looks for its models and its module from its own place, so these folders are fixed and do not
# follow GNUInstallDirs. Libraries outside the system's folders are found where they were at build time.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set_target_properties(plasmob PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS plasmob DESTINATION bin)
install(DIRECTORY models DESTINATION share/plasmob)
install(FILES ${PROJECT_BINARY_DIR}/plasmob.1 DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/plasmob.bash DESTINATION share/bash-completion/completions RENAME plasmob)
install(FILES README.md LICENSE DESTINATION share/doc/plasmob)
install(DIRECTORY docs examples DESTINATION share/doc/plasmob REGEX "/(\\.snakemake|results|logs)$" EXCLUDE
        PATTERN *.sh PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

if(PLASMOB_TORCH)
  set_target_properties(plasmob_torch PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS plasmob_torch DESTINATION lib/plasmob COMPONENT torch)
endif()
