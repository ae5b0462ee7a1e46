// Texts as terms, and texts that are worth trying.
//
// Note [Codes]. Z3 is slow with strings, and most specifications only ask which text equals which.
// So a text is a String only where its Place has strings. Elsewhere it is an Int: a negative one
// for each literal, and any other for a text that the specification does not name. A literal starts
// as a String, and turns into its code where it meets an Int.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/solver/smt/terms.h"
#include "vigil/solver/values/places.h"

namespace vigil::solver {

class Codes {
 public:
  Term code_of(Terms& terms, const std::string& text);
  /// Null if the code is no literal's.
  [[nodiscard]] const std::string* text_of(Int128 code) const;
  [[nodiscard]] bool has(const std::string& text) const { return codes_.contains(text); }
  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }

  /// Gives two texts one sort. False if one is a code and the other is more than literals.
  bool reconcile(Term& a, Term& b);

 private:
  Term as_code(Term text);

  std::vector<std::string> texts_;
  std::map<std::string, int> codes_;
  std::map<std::uint32_t, Term> converted_;
};

/// A text for a row that is to be like none that the specification names.
inline constexpr const char* kOtherText = "other";

/// Texts that may well make the tests of this place come out each way. The first is kOtherText.
std::vector<std::string> texts_to_try(const Place& place);

/// A guess at a match, which takes the `choice`-th branch of each alternation. `first_group`
/// stands in for what that group would match.
std::string guess_match(std::string_view pattern, std::size_t choice,
                        const std::optional<std::string>& first_group = std::nullopt);

}  // namespace vigil::solver
