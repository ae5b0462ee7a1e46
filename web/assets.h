// The scripts and styles of the pages, as the build bundled them.
#pragma once

#include <optional>
#include <string_view>

namespace vigil::web {

// Each can stand as it is within its <script> or <style> element, and ends with the licences of the
// libraries in it.
struct Bundle {
  std::string_view script;
  std::string_view style;
  // Their digests as a Content-Security-Policy has them, less the quotes: `sha256-...`.
  std::string_view script_hash;
  std::string_view style_hash;
};

// Both are empty in a build with VIGIL_WEB off.
std::optional<Bundle> report();
std::optional<Bundle> studio();

inline constexpr std::string_view kAbsent =
    "this vigil was built without its pages; build it with -DVIGIL_WEB=ON";

}  // namespace vigil::web
