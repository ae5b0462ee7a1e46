// The entry point of a plug-in: a shared library of passes, for `--load`. See docs/plugins.md.
//
//   VIGIL_PLUGIN(offers) {
//     offers.push_back({{"my-pass", "Says in one line what it does", my_pass}, "prune"});
//   }
#pragma once

#include <string>
#include <vector>

#include "vigil/passes/pass.h"
#include "vigil/plugin_version.h"

namespace vigil::passes {

struct Offer {
  Pass pass;
  /// The pass of its own level just before which it runs, unless `--passes` gives the order. If
  /// this is empty, it runs after all the others of its level.
  std::string before = {};
};

/// A plug-in and vigil share C++ types, so they must agree on the headers that define them, and on
/// the standard library.
constexpr const char* kPluginVersion = VIGIL_HEADERS_VERSION
#if defined(_LIBCPP_VERSION)
    " with libc++";
#elif defined(_GLIBCXX_DEBUG)
    " with libstdc++ in debug mode";
#elif _GLIBCXX_USE_CXX11_ABI
    " with libstdc++";
#else
    " with an old libstdc++";
#endif

}  // namespace vigil::passes

extern "C" {
/// No version of vigil changes this function's name or type.
[[gnu::visibility("default")]] const char* vigil_plugin_version();
/// It is called only if the version is vigil's own, and may be called more than once.
[[gnu::visibility("default")]] void vigil_plugin_offer(std::vector<vigil::passes::Offer>& offers);
}

/// Defines both. The body of the second follows.
#define VIGIL_PLUGIN(offers)                                                     \
  const char* vigil_plugin_version() { return ::vigil::passes::kPluginVersion; } \
  void vigil_plugin_offer(std::vector<::vigil::passes::Offer>&(offers))
