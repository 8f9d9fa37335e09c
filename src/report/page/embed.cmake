# Joins the report's HTML, styles and scripts into one C++ string, and adds it to `target`.
function(embed_report_page target)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(scripts)
  foreach(name elements terms download search table figure bars scatter track circle record samples rows
               isolates entropy main)
    file(READ ${folder}/${name}.js text)
    string(APPEND scripts "${text}")
  endforeach()
  file(READ ${folder}/page.css styles)
  file(READ ${folder}/page.html page)
  string(CONFIGURE "${page}" page @ONLY)
  configure_file(${folder}/template.cpp.in report_page.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/report_page.cpp)
  target_link_libraries(${target} PRIVATE nlohmann_json::nlohmann_json)

  file(GLOB parts ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
endfunction()
