# `vigil mine`, judged from outside. One test is run by hand, from this folder, with
#   VIGIL=../../build/vigil python3 -B -m unittest logs_test -k penalty
vigil_python_tests(mine_evidence)
set_tests_properties(mine_evidence/logs_test PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
