// Decides who may talk to the studio.
//
// Other users of the machine, and any page in the user's browser, can reach a port on loopback. The
// token keeps both out. Host shuts out a page whose own name has been pointed at 127.0.0.1, and
// Origin any other page, even if the token has leaked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::studio {

/// 192 random bits, in hexadecimal.
std::string new_secret();

class Guard {
 public:
  explicit Guard(std::uint16_t port) : port_(port) {}

  [[nodiscard]] std::string address() const;
  std::string one_time_address();

  /// These throw Failure.
  void vet_place(std::string_view host, std::optional<std::string_view> origin) const;
  void vet_token(std::string_view token) const;
  /// Gives the page's path, with the token.
  std::string redeem(std::string_view ticket);

 private:
  [[nodiscard]] std::string root() const;

  std::uint16_t port_;
  std::string token_ = new_secret();
  std::optional<std::string> ticket_;
};

}  // namespace vigil::studio
