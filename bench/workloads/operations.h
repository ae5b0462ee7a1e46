// Made-up logs of guided spine operations, as JSON arrays. They are as long as the traces that
// ParTraP's paper times: 304 to 1,163 events, and 530 on average.
#pragma once

#include <filesystem>
#include <string_view>

#include "harness/contest.h"

namespace vigil::bench {

inline constexpr int kOperations = 100;

inline constexpr std::string_view kOperationsSpec = R"(
Perfused: after first Incision, absence_of Pressure p where p.mean < 60
Tracked: since MarkerLost until MarkerFound, absence_of Drill
Piloted: Screw s preceded_by Drill d where d.site == s.site
Tested: Screw s followed_by Stimulation t where t.site == s.site within 60 s
Clear: absence_of set(Drill d, Nerve n) where dist(d.point, n.point) < 5
Ready: before each Navigate, given last Setup s,
  forall tool in s.tools, occurrence_of Calibration c where c.tool == tool
)";

/// Fills the folder. The answer is that of kOperationsSpec.
Answer write_operations(const std::filesystem::path& folder);

}  // namespace vigil::bench
