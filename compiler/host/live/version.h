// From a change to the next version of the requirements, or to the reason why there is none.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/host/live/document.h"
#include "vigil/host/live/roster.h"

namespace vigil::host {

struct Version {
  std::uint64_t number = 0;
  Document document;
  logic::Spec spec;
  trace::TimeBase clock;
  Roster roster;
  std::set<std::string> warnings;  ///< The checker's, which the next change does not repeat.
};

struct Preparation {
  const LiveOptions& options;
  std::vector<std::string> fields;  ///< Of a host's row.
  std::function<bool()> cancelled;
};

/// `before` is null at the start. Gives nothing if it adds an error to the reply. It leaves the
/// state of the kept members alone, so they may be reading rows meanwhile.
std::optional<Version> prepare(const Version* before, const Change& change, const Preparation& how,
                               Reply& reply);

}  // namespace vigil::host
