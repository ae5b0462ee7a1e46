# The studio's server, over HTTP. One test is run by hand, from this folder, with
#   VIGIL=../../build/vigil python3 -B -m unittest save_test -k link
if(NOT VIGIL_WEB)
  return()
endif()
vigil_python_tests(studio)
