#include "support/random_grammar.h"

#include <cstddef>
#include <utility>

namespace vigil::testing {

void Grammar::add(const std::string& name, const Choices& leaves, const Choices& branches) {
  Rule& rule = rules_[name];
  rule.leaves.insert(rule.leaves.end(), leaves.begin(), leaves.end());
  rule.branches.insert(rule.branches.end(), branches.begin(), branches.end());
}

void Grammar::compute(const std::string& name, std::function<std::string(Random&)> write) {
  rules_[name].write = std::move(write);
}

std::string Grammar::expand(std::string_view text, int depth, Random& random) const {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '$') {
      result += text[at++];
      continue;
    }
    std::string name;
    for (++at; at < text.size() && 'a' <= text[at] && text[at] <= 'z'; ++at) name += text[at];
    result += apply(rules_.at(name), depth, random);
  }
  return result;
}

std::string Grammar::apply(const Rule& rule, int depth, Random& random) const {
  if (rule.write) return rule.write(random);
  if (depth > 0 && !rule.branches.empty() && !random.one_in(5)) {
    return expand(random.pick(rule.branches), depth - 1, random);
  }
  return expand(random.pick(rule.leaves), depth, random);
}

}  // namespace vigil::testing
