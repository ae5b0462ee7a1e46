// Compiles as far as one level, and writes that level as text. This is what `vigil opt` does.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/passes/driver.h"

namespace vigil::pipeline {

enum class Form : std::uint8_t { Logic, Automata, Step, Llvm, Assembly, Dot, Hoa };

struct ListingOptions {
  Form form = Form::Automata;
  passes::Pipeline passes;
  int optimisation = 2;  ///< Says whether machine code is tuned.
  bool has_statistics = false;
  /// Then the compilation goes on to machine code, unless the form is Logic.
  bool has_times = false;
  std::string preamble = {};  ///< As automata::to_string takes it.
};

struct Listing {
  std::string text;
  std::vector<std::string> refusals;  ///< Why a property is left out, for each that is.
  std::string statistics;
  std::string times;
};

Listing list(logic::Spec spec, const automata::Options& wanted, ListingOptions options);

/// The same from automata. The form must not be Logic.
Listing list(automata::Module module, ListingOptions options);

/// As if the others had not been written.
void keep_only(logic::Spec& spec, std::size_t property);
void keep_only(automata::Module& module, std::size_t property);

}  // namespace vigil::pipeline
