// All that `vigil refine` does between reading its flags and printing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/refine/parameters.h"
#include "vigil/refine/search.h"

namespace vigil::refine {

/// The request names no such parameter or property, or its specification has an error. The message
/// is safe to print, and may have lines of help.
class BadRequest : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Request {
  Source source;
  check::Options options = {};
  std::vector<std::string> parameters = {};  ///< Ids. With none, each parameter in turn.
  std::optional<std::string> property = {};  ///< Then the others are ignored.
  Goal goal = {};
  /// Weaker sentences where no number helps; and with no `parameters`, stronger ones too.
  bool suggests = true;
  std::function<void(logic::Spec&)> prepare = {};  ///< As in Question.
  Cancel cancel = {};
};

enum class Outcome : std::uint8_t {
  Mends,     ///< It is violated now, and `value` is the least change that holds.
  Tightens,  ///< It holds now, and `value` is as far as it can go.
  Tight,     ///< It holds now, and can go no further.
  Any,       ///< Every value holds.
  Vacuous,   ///< It holds only where it is never triggered.
  None,      ///< No value holds, or none that was tried.
};

/// The values that hold are those that compare so with it.
struct Boundary {
  std::string digits;
  std::string holds;  ///< `>=`, `>`, `<=` or `<`
};

struct Sentence {
  std::string property;
  std::string text;
};

struct Refined {
  Parameter parameter;  ///< Its properties are only those that the request is about.
  Answer answer;
  Outcome outcome = Outcome::None;
  std::optional<Boundary> boundary = {};
  std::string value = {};  ///< Digits that hold, and not vacuously. Only for Mends and Tightens.
  std::optional<ForcingRow> forced_by = {};  ///< Of the edge that the outcome is about.
  std::string meaning = {};                  ///< What a time bound measures, in a sentence.
  /// Those that are vacuous already, where the others are not.
  std::vector<std::string> vacuous_anyway = {};
  std::vector<Sentence> sentences = {};  ///< With `value` written in.
  std::vector<std::string> lets = {};    ///< Likewise those that it changes.
};

enum class Strength : std::uint8_t { Weaker, Stronger };

/// Another form of a property, which holds on the corpus, and not vacuously.
struct Suggestion {
  std::string property;
  std::string text;
  Strength kind = Strength::Weaker;
  std::string why;
  std::int64_t triggers = 0;  ///< On the corpus.
  /// The property's declaration as it is written, and what may stand in its place.
  std::string entry = {};
  std::string new_entry = {};
};

struct Subject {
  std::size_t index = 0;  ///< Among the specification's properties.
  std::string text;
  Standing standing;
};

struct Refinement {
  Source source;  ///< Decoded. The spans refer to it.
  Goal goal;
  bool is_survey = false;           ///< No parameter was named.
  std::vector<Subject> properties;  ///< As they are written.
  std::vector<Refined> parameters;
  std::vector<Suggestion> suggestions;
  std::vector<std::string> traces;
  /// For each trace, the files that it was merged from, if any. See Note [Merged lines].
  std::vector<std::vector<std::string>> files = {};
  std::int64_t rows = 0;
  std::vector<std::string> notes = {};  ///< Of parameters that were passed over. Safe to print.

  /// Whether some parameter mends this property.
  [[nodiscard]] bool mends(const Subject& property) const;
  /// Whether each parameter that was named has a value that holds; if none was, whether each
  /// violated property can be mended.
  [[nodiscard]] bool succeeds() const;
};

/// The parameters that the request is about. It reads no trace. Throws BadRequest.
std::vector<Parameter> chosen_parameters(const Request& request);

/// Reads what the request needs; and with no parameter named, a sound clock even if no property
/// uses one, so that time bounds can be suggested. Throws BadRequest, and as Corpus does.
Corpus corpus_for(const Request& request, const std::vector<TraceSource>& sources,
                  const trace::ReadOptions& options = {});

/// Throws BadRequest, and as `search` does.
Refinement refine(const Request& request, const Corpus& corpus);

/// Why `text`, an edited form of the request's, should not replace it: it has an error, a property
/// that `refined` is about fails, or one that held no longer does. Nothing if it may.
std::optional<std::string> fault_of_edit(const Request& request, const Corpus& corpus,
                                         const Refined& refined, const std::string& text);

std::string as_text(const Refinement& refinement, bool colour = false);
/// docs/refine.md describes it.
std::string as_json(const Refinement& refinement);

}  // namespace vigil::refine
