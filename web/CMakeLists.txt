set(generated ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

if(NOT VIGIL_WEB)
  vigil_component(web SOURCES absent.cpp)
  return()
endif()

find_program(VIGIL_NODE NAMES node nodejs)
find_program(VIGIL_NPM npm)
if(NOT VIGIL_NODE OR NOT VIGIL_NPM)
  message(FATAL_ERROR "HTML reports and the studio are built with Node.js 18.18 or later, and npm. "
                      "Install them, or leave those out with -DVIGIL_WEB=OFF.")
endif()

# The packages go in the build folder, so that a build writes nothing among the sources.
set(manifest package.json package-lock.json .npmrc)
list(TRANSFORM manifest PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT installed.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifest} .
  COMMAND ${VIGIL_NPM} ci --omit=dev --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed.stamp
  DEPENDS ${manifest}
  COMMENT "Installing the pages' libraries with npm"
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.ts src/*.css)
add_custom_command(
  OUTPUT ${generated}
  BYPRODUCTS report.js report.css studio.js studio.css
  COMMAND ${VIGIL_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS bundle.js tsconfig.json ${CMAKE_CURRENT_BINARY_DIR}/installed.stamp ${sources}
  COMMENT "Bundling the pages"
  VERBATIM)

vigil_component(web SOURCES ${generated})
target_compile_options(vigil_web PRIVATE -Wno-overlength-strings)
