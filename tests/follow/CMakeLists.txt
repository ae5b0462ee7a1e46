# Whole processes that follow a log. One test is run by hand, from this folder, with
#   VIGIL=../../build/vigil python3 -B -m unittest rotation_test -k copytruncate
vigil_python_tests(follow)
