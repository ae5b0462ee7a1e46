# `vigil example --suite`. One test is run by hand, from this folder, with
#   VIGIL=../../build/vigil python3 -B -m unittest mutation_test -k scopes
vigil_python_tests(suite)
