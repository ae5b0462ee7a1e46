# A pass is added by adding its file, and its line in catalogue.cpp.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

vigil_component(passes SOURCES ${sources} PUBLIC vigil::automata PRIVATE vigil::step)
