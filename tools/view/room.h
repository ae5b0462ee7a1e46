// How the traces of a page share its bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace vigil::view {

/// A trace, as its room depends on it.
struct Tenant {
  bool has_failed = false;
  std::size_t brief = 0;  ///< The bytes of its verdicts, without plots.
};

/// Those that failed are served first. Where there are very many, the last get no plots, which
/// would be too coarse to tell anything, and after those, no verdicts either.
class Room {
 public:
  Room(std::size_t bytes, std::vector<Tenant> tenants);

  /// The traces that the page lists, in the order in which to serve them.
  [[nodiscard]] const std::vector<std::size_t>& listed() const { return listed_; }
  /// The bytes for the next of those, if it is to have plots.
  [[nodiscard]] std::optional<std::size_t> offer() const;
  /// Goes on to the one after.
  void take(std::size_t bytes);

 private:
  std::vector<Tenant> tenants_;
  std::vector<std::size_t> listed_;
  std::size_t served_ = 0;
  std::size_t least_;
  std::size_t spare_;  ///< What is neither taken nor kept for a brief.
};

}  // namespace vigil::view
