#include "vigil/jit/runner.h"

#include <cstring>
#include <memory>
#include <utility>

#include "vigil/jit/key_group.h"
#include "vigil/jit/state.h"

namespace vigil::jit {
namespace {

const Value* values_at(const Slot* words) { return reinterpret_cast<const Value*>(words); }

}  // namespace

Runner::Runner(const CompiledUnit& code, const TickRange* ranges, Call& call, KeyGroup* group)
    : code_(code),
      call_(call),
      group_(group),
      shared_(code.layout.shared),
      tools_(code.tools),
      entries_(code.source->tables.size()),
      row_sets_(code.source->row_sets.size()),
      frame_{
          .ranges = ranges, .shared = shared_.data(), .runner = this, .tables = entries_.data()} {
  for (const step::Table& table : code.source->tables)
    tables_.emplace_back(table.width, table.indices);
  for (std::size_t i = 0; i < code.source->variables.size(); ++i) {
    if (!code.source->shares(i)) continue;
    shared_[code.layout.variables[i]] = code.source->variables[i].initial;
  }
}

std::int64_t Runner::shared_triggers() const {
  const auto& counter = code_.source->triggers;
  const bool has_one = counter && code_.source->shares(*counter);
  return has_one ? shared_[code_.layout.variables[*counter]] : 0;
}

std::size_t Runner::bytes() const {
  std::size_t bytes = shared_.size() * sizeof(Slot);
  for (const RowSet& rows : row_sets_) bytes += rows.heap_bytes();
  for (const EventTable& table : tables_) {
    bytes += table.heap_bytes();
    table.each([&](EventTable::Stamp /*stamp*/, const Value* cells) {
      for (std::size_t i = 0; i < table.width(); ++i) bytes += heap_bytes(cells[i]);
    });
  }
  return bytes;
}

std::int64_t Runner::try_ending(const Slot* state, Ending ending, Ticks now, RowNumber row) {
  const std::int64_t before = shared_triggers();
  State copy(code_.layout, state);
  const bool had_stopped = stopped_;
  code_.finish(copy.slots(), &frame_, now, row, static_cast<std::int64_t>(ending));
  stopped_ = had_stopped;
  const auto& counter = code_.source->triggers;
  if (!counter) return 0;
  const std::size_t slot = code_.layout.variables[*counter];
  if (!code_.source->shares(*counter)) return copy.slots()[slot];
  return std::exchange(shared_[slot], before) - before;
}

void Runner::give_up(RowNumber row, std::string_view why) {
  if (group_ != nullptr) {
    group_->give_up(row, why);
  } else if (!std::exchange(stopped_, true)) {
    const bool is_own = row < inherited_.row;
    listener().gave_up(code_.source->property, is_own ? row : inherited_.row,
                       is_own ? why : inherited_.why);
  }
  stopped_ = true;
  frame_.bulk.rows = 0;
}

void Runner::violate(const Slot* words) {
  if (stopped_ || words[4] >= inherited_.row) return;
  const auto cause = key_end_ == Cause::Row ? static_cast<Cause>(words[3]) : key_end_;
  run::Failure failure{code_.source->property, words[0], words[1], words[2], cause, words[4]};
  const Slot* rest = words + 8;
  if (words[5] != 0) {
    std::memcpy(static_cast<void*>(&failure.clues), rest, sizeof(Clues));
    rest += automata::kClues;
  }
  failure.readings = {values_at(rest), static_cast<std::size_t>(words[6])};
  failure.own_readings = {std::to_address(failure.readings.end()),
                          static_cast<std::size_t>(words[7])};
  listener().failed(failure);
}

// NOLINTNEXTLINE(readability-make-member-function-const): generated code calls all of these alike.
void Runner::refer(RowNumber row) { call_.referred->push_back(row); }

void Runner::use(std::int64_t tool, const Value* operands, Value* result, RowNumber row) {
  const step::Tool::Kind kind = code_.source->tools[tool].kind;
  *result = {};
  if (stopped_ || (!faults_.empty() && faults_.contains(tool))) return;
  const auto fail = [&](std::string_view why) {
    if (!outlives_faults_) return give_up(row, why);
    faults_.emplace(tool, Fault{row, std::string(why)});
  };
  if (kind == step::Tool::Kind::Lower) {
    *result = std::get<Lowercase>(tools_[tool]).of(*operands);
  } else if (kind == step::Tool::Kind::Call) {
    auto& [function, answer] = std::get<Caller>(tools_[tool]);
    if (!(*function)(operands, *result, answer)) fail(answer.fault());
  } else {
    auto& regex = std::get<Regex>(tools_[tool]);
    *result = kind == step::Tool::Kind::Matches ? Value(regex.matches(*operands))
                                                : regex.extract(*operands);
    if (regex.gave_up()) fail({});
  }
}

void Runner::end_key(Slot* state, Ticks time, std::int64_t cause, RowNumber row) {
  code_.advance(state, &frame_, time, row, 0);
  key_end_ = static_cast<Cause>(cause);
  code_.finish(state, &frame_, time, row, static_cast<std::int64_t>(Ending::Closed));
  key_end_ = Cause::Row;
  release(code_.layout, state);
  initialise(code_.layout, state);
}

void Runner::visit(const Value* parts, RowNumber row) { group_->note(parts, row); }

void Runner::append(std::int64_t table, const Slot* words) {
  if (stopped_) return;
  EventTable& entries = tables_[table];
  stopped_ = !entries.append({words[0], words[1]}, values_at(words + 3), words[2]);
  if (stopped_) frame_.bulk.rows = 0;
  entries_[table] = {entries.stamps(), entries.cells()};
}

void Runner::scan(std::int64_t table, const Slot* words, EventTable::Cursor* cursor) {
  const auto order = static_cast<EventTable::Order>(words[1]);
  const Segment segment{words[2], words[3], words[4], words[5]};
  EventTable& entries = tables_[table];
  if (stopped_) {
    std::construct_at(cursor);
  } else {
    std::construct_at(cursor, words[0] < 0
                                  ? entries.scan(segment, order)
                                  : entries.find(words[0], values_at(words + 6), segment, order));
  }
}

void Runner::drop(std::int64_t table, std::int64_t entry) { tables_[table].drop(entry); }
void Runner::mark(std::int64_t set, Slot* row) { *row = row_sets_[set].add(*row) ? 1 : 0; }
void Runner::unmark(std::int64_t set) { row_sets_[set].clear(); }

// NOLINTNEXTLINE(readability-make-member-function-const): as for `refer`.
void Runner::tell(const Slot* words) {
  if (stopped_) return;
  call_.listener->noted(code_.source->property,
                        {static_cast<Note::Kind>(words[0]), static_cast<Truth>(words[1]),
                         words[2] != 0, static_cast<std::uint32_t>(words[3]), words[4], words[5],
                         words[6], values_at(words + 8), static_cast<std::size_t>(words[7])});
}

}  // namespace vigil::jit
