// What keeps a live check from starting.
#pragma once

#include <stdexcept>

namespace vigil::live {

/// A file or an address that the user named cannot be used. The message is for the user.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vigil::live
