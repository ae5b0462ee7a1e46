// What each name in a specification stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vigil/check/constants.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

struct Symbol {
  enum class Kind : std::uint8_t { Let, Constant, Field };
  Kind kind;
  std::size_t index;  ///< Into the file's lets or constants, or into Symbols::fields.
};

class Symbols {
 public:
  /// Enters the file's declarations. A second use of a name is added to `diagnostics`, as later
  /// are warnings about spellings.
  Symbols(const syntax::File& file, std::vector<Diagnostic>& diagnostics);

  /// The symbol of this name, else the one whose name is the same when folded. In the definition
  /// of a let, another spelling of its name means a field: `let speed = Speed * 3.6`.
  [[nodiscard]] std::optional<Symbol> find(const syntax::Word& name) const;

  /// The field of this name, whatever else has it. Adds one if there is none.
  std::size_t field(const syntax::Word& name);

  [[nodiscard]] std::vector<std::string> names_of_constants() const;

  /// All that are mentioned, the declared ones first and in the file's order.
  std::vector<logic::Field> fields;
  std::vector<ConstantValue> constants;

 private:
  struct Entry {
    syntax::Word name;
    Symbol symbol;
    bool declared;
  };

  [[nodiscard]] const Entry* best(const syntax::Word& name, bool fields_only) const;
  void declare(const syntax::Word& name, Symbol symbol);

  const syntax::File& file_;
  std::vector<Diagnostic>& diagnostics_;
  std::map<std::string, std::vector<Entry>> entries_;  ///< By folded name.
};

}  // namespace vigil::check
