#include "vigil/emit/budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "vigil/automata/capacity.h"
#include "vigil/emit/functions.h"
#include "vigil/monitor/event_table.h"
#include "vigil/monitor/exact_sum.h"
#include "vigil/monitor/heap_room.h"
#include "vigil/monitor/kept.h"
#include "vigil/monitor/keys.h"
#include "vigil/monitor/lowercase.h"
#include "vigil/monitor/outcome.h"
#include "vigil/monitor/queue.h"
#include "vigil/monitor/regex.h"
#include "vigil/monitor/row_set.h"
#include "vigil/step/walk.h"
#include "vigil/step/widths.h"

namespace vigil::emit {
namespace {

using Basis = automata::Capacity::Basis;
using step::Type;

constexpr std::int64_t kWord = 8;
constexpr std::int64_t kMostEntries = 1'000'000;

std::int64_t in_words(std::int64_t bytes) { return (bytes + kWord - 1) / kWord * kWord; }

/// Of a saved part; and but for a Sum, of one in a queue.
std::int64_t words_taken(Type type) {
  if (type == Type::Sum) return sizeof(ExactSum) / kWord + 1;
  return type == Type::Value ? 2 : 1;
}

std::pair<std::string, std::string> refusal(automata::Capacity need) {
  if (need.basis == Basis::NeedsPeriod) {
    return {"it remembers rows for a length of time, and nothing limits how many come in that time",
            "declare the least time between rows, as in 'period 10ms;', or pass --capacity N"};
  }
  if (need.basis == Basis::Unlimited) {
    return {
        "it remembers rows while it waits for something that has no deadline",
        "give each 'eventually', 'until' and 'always' in it an upper bound, or pass --capacity N"};
  }
  return {fmt::format("it may have to remember {} rows", need.entries),
          "shorten the bound, declare a longer period, or pass --capacity N"};
}

std::int64_t bytes_taken(const step::Queue& queue, const Room* room) {
  if (room == nullptr) return sizeof(Queue<char>);
  std::int64_t entry = 0;
  for (const step::Local& column : queue.columns) {
    entry =
        column.type == Type::Bool ? entry + 1 : in_words(entry) + words_taken(column.type) * kWord;
  }
  return in_words(entry) * room->entries + kWord;
}

std::int64_t bytes_taken(const step::Tool& tool, bool no_heap) {
  if (tool.kind == step::Tool::Kind::Call) return no_heap ? kWord : sizeof(Answer);
  return tool.is_regex() ? sizeof(Regex) : sizeof(Lowercase);
}

class Work {
 public:
  Work(const step::Unit& unit, const std::vector<Room>& rooms) : unit_(unit), rooms_(rooms) {}

  std::int64_t of(const step::Block& block) {
    std::int64_t total = 0;
    for (const step::Statement& statement : block) {
      if (const auto* invoke = std::get_if<step::Invoke>(&statement.what)) {
        total += of(unit_.helpers[invoke->helper].body);
      } else if (const auto* choose = std::get_if<step::Choose>(&statement.what)) {
        total += of(*choose);
      } else if (std::holds_alternative<step::EndKey>(statement.what) && !ending_) {
        ending_ = true;
        total += of(unit_.advance.body) + of(unit_.finish.body);
        ending_ = false;
      } else {
        ++total;
      }
    }
    return std::min(total, kTooMuch);
  }

  static constexpr std::int64_t kTooMuch = std::int64_t{1} << 40;

 private:
  std::int64_t of(const step::Choose& choose) {
    std::int64_t longest = 0;
    std::set<std::size_t> popped;
    for (const step::Branch& branch : choose.branches) {
      longest = std::max(longest, of(branch.body));
      step::for_each_statement(branch.body, [&](const step::Statement& statement) {
        if (const auto* pop = std::get_if<step::Pop>(&statement.what)) popped.insert(pop->queue);
      });
    }
    const std::int64_t tests = std::ssize(choose.branches);
    if (!choose.repeat) return tests + longest;
    // Each round takes a row from a queue, marks one that the next round takes, or takes an edge
    // that is not enabled again.
    std::int64_t rounds = tests == 1 && !popped.empty() ? 0 : tests;
    for (const std::size_t queue : popped) {
      if (!rooms_[queue].limits_rows) return kTooMuch;
      rounds += rooms_[queue].entries * (popped.size() > 2 ? 2 : 1);
    }
    return rounds > kTooMuch / (tests + longest) ? kTooMuch : rounds * (tests + longest) + tests;
  }

  const step::Unit& unit_;
  const std::vector<Room>& rooms_;
  bool ending_ = false;
};

}  // namespace

std::vector<Room> room_for(const logic::Spec& spec, const step::Unit& unit, const Timing& timing,
                           const Options& options, std::vector<Diagnostic>& diagnostics) {
  const logic::Property& property = spec.properties[unit.property];
  const auto refuse = [&](const std::pair<std::string, std::string>& why) {
    diagnostics.push_back({Diagnostic::Severity::Error, property.span,
                           fmt::format("--static cannot bound '{}': {}", property.name, why.first),
                           why.second});
    return std::vector<Room>();
  };
  if (std::ranges::count(unit.variables, Type::Kept, &step::Variable::type) > 0) {
    return refuse({"its 'prev' or 'hold' keeps a value that may be a text or a list of any length",
                   "declare the field as a number, a bool or an enum"});
  }
  if (!unit.tables.empty()) {
    return refuse({"it keeps events in tables, which need the heap",
                   "'vigil info' tells why; scopes and patterns over single events that share one "
                   "key need none"});
  }
  for (const step::Tool& tool : unit.tools) {
    if (tool.kind == step::Tool::Kind::Call) {
      const logic::Function& function = spec.functions[tool.function];
      if (!needs_heap(function)) continue;
      return refuse({function.name.empty()
                         ? "Python needs the heap"
                         : "'" + function.name + "' may give a text or a list of any length",
                     "call an extern that gives a number or a bool"});
    }
    return refuse(
        {tool.is_regex() ? "a regular expression needs PCRE2 and the heap"
                         : "'lower' makes a text of any length",
         "use 'contains', 'starts_with' or 'ends_with', or work the value out in the host "
         "and give it as a field"});
  }

  std::vector<Room> rooms;
  for (const step::Queue& queue : unit.queues) {
    const automata::Capacity need =
        automata::capacity_of(queue.extent, spec.graph, timing.ranges, timing.period);
    const bool known = need.basis == Basis::Formula || need.basis == Basis::Period;
    Room room{need.entries, "from the formula alone", queue.extent.expendable};
    // One that only serves reports is never full, and must not be made so.
    const bool is_exempt = queue.role == automata::Role::Scratch;
    if (is_exempt || (known && need.entries <= options.capacity.value_or(kMostEntries))) {
      if (need.basis == Basis::Period) {
        room.source = fmt::format("from its bounds, with rows at least {} {} apart", *timing.period,
                                  timing.tick.empty() ? "in time" : timing.tick);
      }
    } else if (options.capacity) {
      room = {*options.capacity, "from --capacity", room.expendable, !queue.run_length};
    } else {
      return refuse(refusal(need));
    }
    rooms.push_back(std::move(room));
  }
  return rooms;
}

std::int64_t bytes_of(const step::Variable& variable, const step::Program& program) {
  switch (variable.type) {
    case Type::Value: return sizeof(Value);
    case Type::Kept: return sizeof(Kept);
    case Type::Sum: return sizeof(ExactSum);
    default: return static_cast<std::int64_t>(step::width_of(variable, program));
  }
}

Budget budget_of(const step::Program& program, const step::Unit& unit,
                 const std::vector<Room>& rooms, bool no_heap, std::int64_t keys) {
  Budget shared{sizeof(Tally), 4 * kWord};
  Budget own;
  for (const step::Tool& tool : unit.tools) {
    shared.state_bytes += bytes_taken(tool, no_heap);
  }
  shared.state_bytes += static_cast<std::int64_t>(unit.tables.size() * sizeof(EventTable) +
                                                  unit.row_sets.size() * sizeof(RowSet));
  // Variables are laid out largest first, so there is padding only at the end.
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    Budget& budget = unit.shares(i) ? shared : own;
    budget.state_bytes += bytes_of(unit.variables[i], program);
    budget.saved_bytes += words_taken(unit.variables[i].type) * kWord;
  }
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    const Room* room = rooms.empty() ? nullptr : &rooms[i];
    own.state_bytes += bytes_taken(unit.queues[i], room);
    if (room == nullptr) continue;
    own.saved_bytes += kWord;
    for (const step::Local& column : unit.queues[i].columns) {
      own.saved_bytes += room->entries * words_taken(column.type) * kWord;
    }
  }

  Budget total{shared.state_bytes + in_words(own.state_bytes),
               shared.saved_bytes + own.saved_bytes};
  if (unit.rest) {
    // Even an empty slice takes a byte, and there is one to spare.
    const std::int64_t slices = keys > 0 ? keys + 1 : 0;
    total = {shared.state_bytes + slices * std::max(in_words(own.state_bytes), kWord),
             shared.saved_bytes + keys * own.saved_bytes};
  }
  if (rooms.size() != unit.queues.size()) return total;
  Work work(unit, rooms);
  // On one row, the time of every key may come.
  total.work = work.of(unit.step.body) + (unit.rest ? keys * work.of(unit.advance.body) : 0);
  if (total.work >= Work::kTooMuch) total.work.reset();
  return total;
}

Budget budget_of(const std::optional<KeyRoom>& room) {
  if (!room) return {sizeof(Keys<Tally, HeapRoom, true>)};
  const std::int64_t entry = in_words(kWord + 2 + room->bytes) + std::int64_t{sizeof(Timer)};
  const std::int64_t table = (room->keys + 1) * entry + in_words(4 * room->keys) +
                             std::int64_t{sizeof(Timers)} + 2 * kWord;
  return {table + in_words(room->bytes + 1), 2 * kWord + room->keys * (2 * kWord + room->bytes)};
}

}  // namespace vigil::emit
