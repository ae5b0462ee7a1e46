#include "vigil/passes/observers/dumps.h"

#include "vigil/automata/print.h"
#include "vigil/automata/print_obligations.h"

namespace vigil::passes {

void Dumps::before(const Pass& pass, const automata::Obligations& input) {
  if (!last_formulas_) dump("# Before " + pass.name, to_string(input), last_formulas_);
}

void Dumps::before(const Pass& pass, const automata::Module& input) {
  if (!last_automata_) dump("# Before " + pass.name, to_string(input), last_automata_);
}

void Dumps::after(const Pass& pass, const automata::Obligations& output, const Record& /*record*/) {
  dump("# After " + pass.name, to_string(output), last_formulas_);
}

void Dumps::after(const Pass& pass, const automata::Module& output, const Record& /*record*/) {
  dump("# After " + pass.name, to_string(output), last_automata_);
}

void Dumps::dump(const std::string& heading, std::string text, std::optional<std::string>& last) {
  write_(text == last ? heading + ": no change\n" : heading + "\n" + text + "\n");
  last = std::move(text);
}

}  // namespace vigil::passes
