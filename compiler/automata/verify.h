// Checks that a module is well formed, as docs/automata.md defines it. Nothing after this check
// crashes on a module that passes, or runs for ever on one row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "vigil/automata/module.h"

namespace vigil::automata {

struct Fault {
  enum class Part : std::uint8_t {
    Network,
    Register,
    Queue,
    AnyStage,
    Edge,
    Output,
    Keys,
    Reports
  };

  std::optional<std::size_t> network;  ///< None for Module::common.
  Part part = Part::Network;
  std::size_t position = 0;  ///< Among all such parts of the network.
  std::string message;
  std::string help;
};

/// The first, if there is any.
std::optional<Fault> find_fault(const Module& module);

/// `monitor Acked, edge 3: a term is of the wrong sort`
std::string to_string(const Module& module, const Fault& fault);

/// Throws InternalError if there is a fault.
void verify(const Module& module);

}  // namespace vigil::automata
