// Places in a specification, as a browser counts them: in units of UTF-16.
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/studio/routes/wire.h"

namespace vigil::studio {

class Places {
 public:
  /// The source must be UTF-8, and outlive it.
  explicit Places(const Source& source);

  /// Else it lies in what a flag has appended.
  [[nodiscard]] bool has(Span span) const { return span.begin < units_.size(); }

  [[nodiscard]] Json of(Span span) const;
  [[nodiscard]] Json of(const Diagnostic& diagnostic) const;
  [[nodiscard]] Json tokens() const;

 private:
  const Source& source_;
  std::vector<std::uint32_t> units_;  ///< Before each byte, and before the end.
};

}  // namespace vigil::studio
