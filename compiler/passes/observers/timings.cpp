#include "vigil/passes/observers/timings.h"

#include <iomanip>
#include <sstream>

namespace vigil::passes {

void Timings::after(const Pass& pass, const automata::Obligations& /*output*/,
                    const Record& record) {
  steps_.emplace_back(pass.name, record.time);
}

void Timings::after(const Pass& pass, const automata::Module& /*output*/, const Record& record) {
  steps_.emplace_back(pass.name, record.time);
}

std::string Timings::text() const {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const Milliseconds total = Clock::now() - start_;
  std::ostringstream text;
  const auto line = [&](const std::string& name, Milliseconds time) {
    text << std::fixed << std::setprecision(3) << std::setw(10) << time.count() << " ms"
         << std::setprecision(1) << std::setw(7) << 100 * time / total << "%  " << name << '\n';
  };
  Milliseconds rest = total;
  for (const auto& [name, time] : steps_) {
    line(name, time);
    rest -= time;
  }
  line("verifying and printing", rest);
  line("total", total);
  return text.str();
}

}  // namespace vigil::passes
