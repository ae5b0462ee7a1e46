// What each name in a specification stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/check/constants.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

struct Symbol {
  enum class Kind : std::uint8_t { Let, Constant, Field };
  Kind kind;
  std::size_t index;  ///< Into the file's lets, or Symbols::constants or Symbols::fields.
};

class Symbols {
 public:
  /// Enters the file's declarations. A second use of a name is added to `diagnostics`, as later
  /// are warnings about spellings.
  Symbols(const syntax::File& file, std::vector<Diagnostic>& diagnostics);

  /// The symbol of this name, else the one whose name is the same when folded. In the definition
  /// of a let, another spelling of its name means a field: `let speed = Speed * 3.6`. The name's
  /// span says whose lets and consts it sees: a feature's hide its file's.
  [[nodiscard]] std::optional<Symbol> find(const syntax::Word& name) const;

  /// The field of this name, whatever else has it. Adds one if there is none.
  std::size_t field(const syntax::Word& name);

  /// The same for the rows of one type of event, in the property in whose text the name stands.
  /// Its request is a copy of any declaration's, with that type as its only event. All properties
  /// share the clock's field, since an emitted monitor sets just one.
  std::size_t field_of(const std::string& event, const syntax::Word& name, bool is_clock);
  /// A second reading of a field of an event, in which a JSON string stays text.
  std::size_t with_json_type(std::size_t field);
  /// The entry that holds what all the readings of a field share: whether it is optional.
  [[nodiscard]] std::size_t origin_of(std::size_t field) const;

  /// Keeps a `--set` of a name that is not declared, for a claim to use.
  void offer(const std::string& name, const std::string& text);
  /// Makes the offer of this name, if there is one, a constant, which only claims can see.
  void take_offer(const std::string& name);
  [[nodiscard]] std::vector<std::string> names_on_offer() const;

  /// The consts that `--set name` reaches besides the one that `find` gives: those of joined files,
  /// and those of features that hide none of their file's.
  [[nodiscard]] std::vector<std::size_t> inner_constants(const std::string& name) const;

  /// As they can be written at `place`.
  [[nodiscard]] std::vector<std::string> constants_at(Span place) const;
  /// That of a feature is named `Feature.name`.
  [[nodiscard]] const std::vector<std::string>& names_of_constants() const {
    return constant_names_;
  }
  /// Whether a constant is spelt just so, on offer or not.
  [[nodiscard]] bool has_constant(const syntax::Word& name) const;

  /// All that are mentioned, the declared ones first and in the file's order.
  std::vector<logic::Field> fields;
  std::vector<ConstantValue> constants;

 private:
  struct Entry {
    syntax::Word name;
    Symbol symbol;
    bool declared;
    bool supplied = false;  ///< By `--set` alone.
    Span reach = {0, UINT32_MAX};
    /// For the name `Feature.name`, which only what follows the specification may use.
    const syntax::Feature* owner = nullptr;
  };

  [[nodiscard]] const Entry* best(const syntax::Word& name, bool fields_only) const;
  [[nodiscard]] std::size_t property_at(Span span) const;
  std::size_t reading_of(std::size_t origin, std::size_t reader);
  [[nodiscard]] bool is_in_claim(Span span) const;
  void warn_of_spelling(const std::string& known, const syntax::Word& name) const;
  void declare(Entry entry);
  /// Gives the name by which it goes outside its feature.
  std::string define(const syntax::Word& name, Symbol symbol);

  const syntax::File& file_;
  std::vector<Diagnostic>& diagnostics_;
  std::map<std::string, std::vector<Entry>> entries_;  ///< By folded name.
  /// By type of event, and then by the declared name, else the folded one.
  std::map<std::pair<std::string, std::string>, std::size_t> event_fields_;
  /// By origin, and then by the property that reads it.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> readings_;
  std::map<std::size_t, std::size_t> origins_;
  std::vector<std::string> constant_names_;
  std::map<std::string, std::string> offers_;
};

}  // namespace vigil::check
