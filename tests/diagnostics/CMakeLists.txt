vigil_test(diagnostics
  SOURCES render_test.cpp
  LIBRARIES vigil::diagnostics)
