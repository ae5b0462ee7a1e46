// Writes a model's values as JSON.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "vigil/solver/smt/model.h"
#include "vigil/solver/values/context.h"

namespace vigil::solver {

class ValueWriter {
 public:
  ValueWriter(const ValueContext& context, const Model& model) : context_(context), model_(model) {}

  std::string json(const Symbolic& value, const Place& place);
  /// A code that is no literal's gets a plain name, the same one each time.
  std::string text(Term text, const Place& place);

 private:
  const ValueContext& context_;
  const Model& model_;
  std::map<const Place*, std::map<Int128, std::string>> names_;
};

/// From names and their JSON. `a.b` is nested, unless `a` is among the names too.
std::string json_object(const std::vector<std::pair<std::string, std::string>>& members);

}  // namespace vigil::solver
