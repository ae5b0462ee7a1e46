# Writes OUTPUT, which defines child_program() of process.h as the bytes of PROGRAM.
file(READ ${PROGRAM} hex HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>

namespace vigil::runner {
std::string_view child_program() {
  static constexpr char kBytes[] = \"${bytes}\";
  return {kBytes, sizeof kBytes - 1};
}
}  // namespace vigil::runner
")
