#include "vigil/refine/written.h"

#include <utility>
#include <vector>

#include "vigil/check/stages.h"
#include "vigil/check/where.h"
#include "vigil/refine/refine.h"
#include "vigil/syntax/parse.h"

namespace vigil::refine {

std::optional<Written> written_in(const Source& source, const check::Options& options) {
  check::Result checked = check::check_spec(source, options);
  if (!checked.spec) return std::nullopt;
  Source& decoded = checked.source;
  if (decoded.appendix) decoded.text.resize(decoded.appendix->begin - 1);
  decoded.appendix.reset();

  std::vector<Diagnostic> warnings;
  std::optional<syntax::File> file =
      syntax::parse(decoded, check::layout_of(decoded, options), warnings);
  if (!file) return std::nullopt;
  if (!options.features.empty()) file = check::with_features(*file, options.features);
  Written written{decoded, std::move(*file), std::nullopt, std::move(*checked.spec)};
  if (options.where) {
    written.where = check::parse_where(*options.where, decoded, written.file, warnings);
  }
  return written;
}

Written written_for(const Request& request) {
  std::optional<Written> written = written_in(request.source, request.options);
  if (!written) throw BadRequest("the specification has an error");
  return std::move(*written);
}

}  // namespace vigil::refine
