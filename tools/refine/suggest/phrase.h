// A sentence taken apart, so that one part can be changed and the whole put into words again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/syntax/tree.h"

namespace vigil::refine {

/// Each part is text, and empty if it is left out. A condition has no braces.
struct Phrase {
  using Scope = syntax::Scope::Kind;
  using Pattern = syntax::Sentence::Pattern;

  struct Time {
    std::string lower = {};
    std::string upper = {};
    [[nodiscard]] bool empty() const { return lower.empty() && upper.empty(); }
  };
  struct Link {
    std::string event;
    Time time;
    std::string without;
  };

  Scope scope = Scope::Globally;
  std::string opens = {};
  std::string closes = {};
  Pattern pattern = Pattern::Always;
  std::string cause = {};
  std::vector<Link> cause_links = {};
  std::string subject = {};
  std::vector<Link> subject_links = {};
  Time time = {};
  std::string amount = {};  ///< The count of `at most`, or the one bound of a length.
  std::string without = {};
  std::string probability = {};  ///< All of `with a probability ...`.
  /// It stands for `always (a -> b)`, and would not be flagged if `a` never held in its scope.
  bool hides_trigger = false;
};

/// A sentence's own parts, or those of one that means what a formula does. Nothing for a claim, or
/// for a formula that no sentence says.
std::optional<Phrase> phrase_of(const syntax::Property& property, const syntax::File& file);

/// With its full stop.
std::string words_of(const Phrase& phrase);

/// Whether a trace that meets the pattern still does with its first rows cut off.
bool holds_on_suffixes(const Phrase& phrase);
/// Likewise with its last rows cut off.
bool holds_on_prefixes(const Phrase& phrase);

/// The condition that holds where this one does not.
std::string opposite_of(const std::string& condition);

}  // namespace vigil::refine
