// What generated code and the host agree on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/run/monitor.h"
#include "vigil/step/program.h"
#include "vigil/trace/batch.h"

namespace vigil::jit {

/// A unit's state is an array of these. A scalar takes one.
using Slot = std::int64_t;

/// A ring of entries, each a Slot for each column. Its capacity is a power of two and never 0, so
/// that any position can be read.
struct Ring {
  Slot* cells;
  Slot head;
  Slot size;
  Slot mask;
};

struct KeptSlot {
  Value value;
  Kept* owner;
};

/// Where each part of a unit's state starts, in slots.
struct Layout {
  std::vector<std::size_t> variables;
  std::vector<std::size_t> queues;
  std::size_t size = 0;
};

Layout layout_of(const step::Unit& unit);

struct Frame {
  const TickRange* ranges = nullptr;
  const trace::Column* columns = nullptr;
  const Ticks* times = nullptr;
  run::Listener* listener = nullptr;
  std::vector<RowNumber>* referred = nullptr;
};

/// Every generated function has this type. `extra` is the number of rows for a unit's step, which
/// runs over a whole batch, and the Ending for its finish.
using Entry = void(Slot* state, const Frame* frame, Ticks now, RowNumber row, std::int64_t extra);

/// The name of one of a unit's entries.
std::string entry_name(std::size_t unit, const step::Function& function);

/// Host functions, which generated code calls by name.
namespace host {

/// `void(Ring*, int64 columns)`: doubles the capacity.
inline constexpr const char* kGrow = "vigil_grow";
/// `void(KeptSlot*, const Value*)`
inline constexpr const char* kKeep = "vigil_keep";
/// `void(const Frame*, int64 property, row, time, copies, cause, decided_at)`
inline constexpr const char* kViolate = "vigil_violate";
/// `void(const Frame*, int64 row)`
inline constexpr const char* kRefer = "vigil_refer";
/// `void(Value* operands)`: leaves the result in the first of its two values.
std::string builtin_name(step::Builtin builtin);

struct Symbol {
  std::string name;
  void* address;
};
std::vector<Symbol> symbols();

}  // namespace host
}  // namespace vigil::jit
