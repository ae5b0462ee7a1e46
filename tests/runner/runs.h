// Runners for the libraries of these tests, and their paths as text.
#pragma once

#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "vigil/runner/runner.h"

namespace vigil::runner {

inline Setup setup_of(const std::string& library, const std::vector<std::string>& symbols,
                      std::map<std::string, ContextValue> context = {}) {
  Setup setup{.context = std::move(context)};
  for (const std::string& symbol : symbols) {
    setup.entries.push_back({symbol, VIGIL_LIBRARIES "/lib" + library + ".so", symbol});
  }
  return setup;
}

/// "a(x=1) b", and then the ending unless it is done.
inline std::string text_of(const Path& path) {
  std::ostringstream text;
  text << std::boolalpha;
  for (const Event& event : path.events) {
    text << (text.tellp() > 0 ? " " : "") << event.name;
    for (const Field& field : event.fields) {
      text << (&field == event.fields.data() ? "(" : " ") << field.name << '=';
      std::visit(
          [&]<class T>(const T& value) {
            if constexpr (!std::is_same_v<T, std::monostate>) text << value;
          },
          field.value);
    }
    if (!event.fields.empty()) text << ')';
  }
  if (path.ending.kind != EndingKind::Done) {
    text << '[' << name_of(path.ending.kind) << "] " << path.ending.message;
  }
  return text.str();
}

/// One for each path there is.
inline std::multiset<std::string> all_paths(Runner& runner) {
  std::multiset<std::string> texts;
  for (std::vector<Decisions> prefixes{{}}; !prefixes.empty();) {
    std::vector<Decisions> later;
    runner.run_each(prefixes, {}, [&](std::size_t index, const Path& path) {
      texts.insert(text_of(path));
      Decisions made;
      for (const Step& step : path.steps) {
        if (step.alternatives == 1) continue;
        const bool is_new = made.size() >= prefixes[index].size();
        for (std::uint32_t other = 1; is_new && other < step.alternatives; ++other) {
          later.emplace_back(made).push_back(other);
        }
        made.push_back(step.taken);
      }
      return true;
    });
    prefixes = std::move(later);
  }
  return texts;
}

inline std::set<std::string> outcomes_of(Setup setup) {
  Runner runner(std::move(setup));
  const auto texts = all_paths(runner);
  return {texts.begin(), texts.end()};
}

}  // namespace vigil::runner
