// Warns of a property that takes the rows of several series for one sequence.
#pragma once

#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "vigil/prometheus/reply.h"

namespace vigil::prometheus {

class Mingling {
 public:
  Mingling(const std::vector<Sequence>& sequences, const trace::Messenger& messenger);

  /// For the rows that are chosen. Their labels must last until their step is over.
  void take(std::span<const trace::Column> columns, std::span<const Millis> times,
            std::span<const Labels* const> labels);

 private:
  /// The properties that have one key, until they are warned of.
  struct Group {
    std::vector<std::size_t> key;
    std::vector<std::string> properties = {};
    Millis time = -1;
    std::unordered_map<std::string, const Labels*> series = {};  ///< At that time, by key.
  };

  void warn(const Group& group, Millis time, const std::set<std::string>& labels) const;

  const trace::Messenger& messenger_;
  std::vector<Group> groups_;
};

}  // namespace vigil::prometheus
