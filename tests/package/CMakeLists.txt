# Each test works in a temporary folder, as another project would.
function(package_test name)
  add_test(NAME package/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
  # What links a library that was built with a sanitizer needs the same flags.
  set_tests_properties(package/${name} PROPERTIES
    ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}"
    ${ARGN})
endfunction()

package_test(cross)
package_test(git LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 3600)
if(VIGIL_INSTALL)
  package_test(install)
  package_test(deb LABELS slow SKIP_RETURN_CODE 77)
endif()
