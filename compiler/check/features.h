// Checks what a feature says besides its requirements.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/spec.h"
#include "vigil/trace/duration.h"

namespace vigil::syntax {
struct Expr;
struct File;
}  // namespace vigil::syntax

namespace vigil::check {

struct Environment;

/// A `when`: a condition on one row, whose fields are the names of the context.
struct When {
  struct Part {
    logic::Condition condition;
    Span span;
  };
  /// The kinds of value that a name's uses allow.
  struct Allowed {
    bool truth;
    bool number;
    bool text;
    bool list;
  };
  std::vector<Allowed> allowed;  ///< By FieldId.
  std::vector<Part> parts;       ///< What its outermost `and`s join.
  logic::Spec spec;              ///< Only its graph, fields and constants.
};

struct FeatureTerms {
  std::int64_t rank = 0;
  std::vector<trace::Decimal> amounts;  ///< By use.
  When when;
};

/// False if it adds an error, which would bring on others about the features' properties.
bool check_feature_names(const syntax::File& file, std::vector<Diagnostic>& diagnostics);

/// In the order of the file. Requires its consts to have been read.
std::vector<FeatureTerms> terms_of_features(Environment& environment);

/// `definitions` is the file without its fields, which are the trace's and not the context's. Fails
/// with a Mistake.
When lower_when(const syntax::Expr& written, const syntax::File& definitions,
                const Environment& environment);

/// The file without its other features. Fails with a Mistake for a name that none has.
syntax::File with_features(const syntax::File& file, const std::vector<std::string>& names);

}  // namespace vigil::check
