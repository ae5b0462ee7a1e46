#include "vigil/mine_temporal/chance.h"

#include <cmath>
#include <random>

namespace vigil::mine::temporal {

double Evidence::log_p() const {
  if (share <= chance) return 0;
  const double against = share < 1 ? (1 - share) * std::log((1 - share) / (1 - chance)) : 0;
  return -trials * (share * std::log(share / chance) + against);
}

double Poll::chance(bool is_sample) const {
  if (asked == 0) return 1;
  const double share = (met + (is_sample ? 4 : 1)) / (asked + 1);
  if (share >= 1) return 1;
  return std::min(1.0, share + (is_sample ? 3 * std::sqrt(share * (1 - share) / asked) : 0));
}

Places probes_of(const View& view, std::uint64_t seed) {
  constexpr std::size_t kCount = 8192;
  Places probes(std::min(kCount, view.size()));
  std::mt19937_64 random(seed);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const std::size_t begin = i * view.size() / probes.size();
    const std::size_t end = (i + 1) * view.size() / probes.size();
    probes[i] = static_cast<Place>(begin + random() % (end - begin));
  }
  return probes;
}

Places probes_beside(const View& view, const Places& triggers, std::uint64_t seed) {
  Places probes(4096);
  std::mt19937_64 random(seed);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Case& own = view.case_of(triggers[i * triggers.size() / probes.size()]);
    probes[i] = own.begin + static_cast<Place>(random() % (own.end - own.begin));
  }
  std::ranges::sort(probes);
  return probes;
}

}  // namespace vigil::mine::temporal
