// A stage that changes some of the bytes, and costs no copy where it changes none.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "vigil/trace/input/feed.h"

namespace vigil::trace {

/// Its result must not depend on how the bytes are cut into pieces.
class Rewrite {
 public:
  virtual ~Rewrite() = default;

  /// Passes over the first bytes that stay as they are, and gives their number.
  virtual std::size_t pass(std::string_view /*bytes*/) { return 0; }

  /// Adds to `out` what the first bytes become, and gives their number. It leaves those that it
  /// cannot judge without more, and none if they are the last. Throws Damage only if it takes none.
  virtual std::size_t apply(std::string_view bytes, bool are_last, std::string& out) = 0;

  /// What `pass` would give from now on, for any thread to ask; null if that cannot be told.
  [[nodiscard]] virtual Verbatim::Unchanged unchanged() const { return nullptr; }
  /// As Feed::skip.
  virtual void skip(std::size_t /*count*/) {}
};

std::unique_ptr<Feed> rewritten(std::unique_ptr<Feed> feed, std::unique_ptr<Rewrite> rewrite);

}  // namespace vigil::trace
