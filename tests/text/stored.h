// The files under stored/ are never written anew: each version of the text must always open.
#pragma once

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "vigil/text/read.h"

namespace vigil::testing {

inline std::string stored_file(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("stored/" + name).rdbuf();
  return text.str();
}

inline automata::Module stored_module() {
  text::Result read = text::read_automata({"plant.automata", stored_file("plant.v1.automata")});
  if (!read.module) throw std::invalid_argument(render(read.diagnostics.back(), read.source));
  return std::move(*read.module);
}

}  // namespace vigil::testing
