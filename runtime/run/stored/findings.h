// What a report may say of a violation, as parts of a saved session.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"
#include "vigil/run/stored/packing.h"

namespace vigil::run {

using Json = nlohmann::json;

/// As binary, since a trace's text need not be UTF-8.
Json stored_text(std::string_view text);
Json stored(Origin origin);
Json stored(const Witness& witness);
Json stored(const Derivation& derivation);
Json stored(const Finding& finding);

// These throw BadState or Json::exception for what the others cannot give.
std::string text_in(const Json& json);
Origin origin_in(const Json& json);
Witness witness_in(const Json& json, const Plan& plan);
Derivation derivation_in(const Json& json, const Plan& plan);
Finding finding_in(const Json& json, const Plan& plan);

}  // namespace vigil::run
