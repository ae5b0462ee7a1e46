# Each page is a transcript: commands with what they must print. The manual's are tests too.
file(GLOB pages CONFIGURE_DEPENDS *.md)
file(GLOB reading RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/formats/*.md
     ${PROJECT_SOURCE_DIR}/docs/time.md ${PROJECT_SOURCE_DIR}/docs/order.md ${PROJECT_SOURCE_DIR}/docs/inspect.md
     ${PROJECT_SOURCE_DIR}/docs/parts.md)
set(manual ${reading} README.md docs/automata.md docs/cli.md docs/emit.md docs/functions.md docs/info.md
           docs/opt.md docs/partrap.md docs/passes.md docs/patterns.md)
list(APPEND manual docs/example.md)
list(APPEND manual docs/bench.md docs/live.md docs/refine.md docs/suite.md docs/validate.md examples/surgery/README.md)
list(APPEND manual docs/lint.md)
list(APPEND manual docs/mine.md)
list(APPEND manual docs/mine-run.md)
list(APPEND manual docs/mine-against.md)
list(APPEND manual docs/assure.md examples/ehealth/README.md)
list(APPEND manual docs/features.md)
list(APPEND manual docs/evolution.md)
list(TRANSFORM manual PREPEND ${PROJECT_SOURCE_DIR}/)
foreach(page IN LISTS pages manual)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${page})
  add_test(NAME ${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/transcript.sh $<TARGET_FILE:vigil> ${page})
endforeach()
