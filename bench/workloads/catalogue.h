// The sentences of docs/patterns.md: each pattern in each scope.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace vigil::bench {

/// The conditions of a sentence, and its time bound. By default they are fields of `random_log`.
struct Terms {
  std::string steady = "c";  ///< What should last; the others are what happens.
  std::string trigger = "p";
  std::string response = "s";
  std::string link = "t";
  std::string barrier = "z";
  std::string opens = "q";
  std::string closes = "r";
  std::int64_t bound = 100;
};

struct Sentence {
  std::string name;
  std::string text;
};

std::size_t catalogue_size();
/// Neighbours differ in their scope first.
Sentence catalogue_entry(std::size_t number, const Terms& terms = {});

/// A specification of that many sentences of the catalogue, each with its own bound. They draw
/// their conditions from one pool of fields, and a tenth of them have a key.
std::string varied_spec(int properties);

}  // namespace vigil::bench
