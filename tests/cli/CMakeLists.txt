# Each page is a transcript: commands with what they must print. The manual's are tests too.
file(GLOB pages CONFIGURE_DEPENDS *.md)
foreach(page IN LISTS pages ITEMS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/cli.md
                                 ${PROJECT_SOURCE_DIR}/docs/emit.md)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${page})
  add_test(NAME ${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/transcript.sh $<TARGET_FILE:vigil> ${page})
endforeach()
