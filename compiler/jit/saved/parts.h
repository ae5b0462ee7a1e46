// The parts of a unit's state: what a saved state says of each, and where the monitor has it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vigil/jit/runner.h"
#include "vigil/jit/saved/bytes.h"
#include "vigil/step/annex.h"

namespace vigil::jit::saved {

enum class Sort : std::uint8_t {
  Flag,
  Count,
  Time,
  Row,
  Integer,
  Location,
  Choice,
  Value,
  Sum,
  Queue,
  Table,
};

/// Who owns the text and the items of a Value.
enum class Owner : std::uint8_t { None, Kept, Table };

struct Part {
  std::string name;
  Sort sort;
  std::size_t slot = 0;  ///< For a Table, its position among the unit's.
  Narrow narrow = {};
  Owner owner = Owner::None;
  std::vector<std::string> labels = {};  ///< Of a Location or a Choice.
  std::vector<Part> columns = {};        ///< Of a Queue or a Table. Their slots lie in an entry.
  std::vector<Slot> codes = {};          ///< After `match`, what each stored label is here.
};
using Parts = std::vector<Part>;

struct UnitParts {
  Parts own;  ///< With keys, those of each key.
  Parts shared;
  Parts tables;
};
UnitParts parts_of(const step::Program& program, const CompiledUnit& code,
                   const step::Names& names);

/// Writes their names and sorts.
void declare(Writer& out, const Parts& parts);
/// Reads what `declare` wrote, and returns the same parts in that order. Refuses any other.
Parts match(Reader& in, Parts parts);

/// Says where a refusal came from, if `read` meets one.
template <class Read>
void within(const std::string& place, Read read) try {
  read();
} catch (const run::BadState& refusal) {
  refuse(place + ": " + refusal.what());
}

}  // namespace vigil::jit::saved
