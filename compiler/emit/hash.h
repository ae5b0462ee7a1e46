// The hash that a fingerprint is made with. It is the same on every platform.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <variant>

#include "vigil/logic/graph.h"
#include "vigil/monitor/archive.h"

namespace vigil::emit {

class Hash {
 public:
  template <class... Parts>
  Hash& add(const Parts&... parts) {
    (add_one(parts), ...);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return archive_.hash(); }

 private:
  template <class T>
  void add_one(const T& part) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
      archive_.word(part.size());
      for (const char c : part) archive_.byte(static_cast<std::uint8_t>(c));
    } else if constexpr (std::is_same_v<T, logic::Literal>) {
      archive_.word(part.index());
      std::visit([&](const auto& value) { add_one(value); }, part);
    } else if constexpr (std::is_same_v<T, double>) {
      archive_.word(std::bit_cast<std::uint64_t>(part));
    } else {
      archive_.word(static_cast<std::uint64_t>(part));
    }
  }

  Archive archive_{nullptr, 0};
};

}  // namespace vigil::emit
