#include "vigil/jit/compiled.h"

#include <exception>
#include <utility>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/step/walk.h"

namespace vigil::jit {
namespace {

constexpr std::int64_t kRowsBeforeTuning = 100'000;

std::vector<Tool> tools_of(const step::Program& program, const step::Unit& unit) {
  std::vector<Tool> tools;
  tools.reserve(unit.tools.size());
  for (const step::Tool& tool : unit.tools) {
    if (tool.kind != step::Tool::Kind::Call) {
      tools.push_back(tool.is_regex() ? Regex(tool.pattern) : Tool());
    } else if (const Callable& code = program.functions[tool.function].code) {
      tools.emplace_back(Caller{&code});
    } else {
      throw InternalError("a function has no code");
    }
  }
  return tools;
}

}  // namespace

Ticks do_nothing(Slot*, const Frame*, Ticks, RowNumber, std::int64_t) { return 0; }

Compiled::Compiled(step::Program program, std::vector<step::Annex> annexes, Tuning tuning,
                   std::optional<Cache> cache)
    : program_(std::move(program)),
      annexes_(std::move(annexes)),
      cache_(std::move(cache)),
      code_(program_, tuning == Tuning::AtOnce, cache_),
      rows_until_tuning_(tuning == Tuning::Later ? kRowsBeforeTuning : 0) {
  const std::vector<Layout> layouts = layouts_of(program_);
  for (const step::Unit* unit : step::all_units(program_)) {
    const std::size_t position = units_.size();
    const auto entry = [&](const step::Function& function) {
      return has_code(*unit, function) ? code_.entry(entry_name(position, function)) : &do_nothing;
    };
    units_.emplace_back(new CompiledUnit{
        unit, layouts[position], tools_of(program_, *unit), HotEntry(entry(unit->step)),
        HotEntry(entry(unit->advance)), entry(unit->finish), entry(unit->refer)});
  }
}

std::span<Entry* const> Compiled::deadlines() {
  std::call_once(has_deadlines_, [&] {
    code_.add_deadlines(program_, annexes_);
    for (std::size_t i = 0; i < units_.size(); ++i) {
      const step::Unit& unit = *units_[i]->source;
      const std::optional<step::Deadline>& deadline = annexes_[i].deadline;
      const bool can_fail = deadline && has_code(unit, unit.advance);
      deadlines_.push_back(can_fail ? code_.entry(entry_name(i, deadline->function)) : nullptr);
    }
  });
  return deadlines_;
}

void Compiled::count_down(std::size_t rows) {
  const auto size = static_cast<std::int64_t>(rows);
  const std::int64_t before = rows_until_tuning_.fetch_sub(size);
  if (before <= 0 || before > size) return;
  try {
    tuner_ = std::jthread([this](const std::stop_token& stop) { tune(stop); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): untuned code is as right.
  }
}

void Compiled::tune(const std::stop_token& stop) try {
  tuned_ = std::make_unique<MachineCode>(true, cache_);
  for (std::size_t i = 0; i < units_.size() && !stop.stop_requested(); ++i, ++tuned_units_) {
    CompiledUnit& unit = *units_[i];
    const step::Unit& source = *unit.source;
    tuned_->add_hot_entries(program_, {source, unit.layout, i});
    if (has_code(source, source.step)) unit.step.replace(tuned_->entry(entry_name(i, source.step)));
    if (source.rest) unit.advance.replace(tuned_->entry(entry_name(i, source.advance)));
  }
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): as above.
}

}  // namespace vigil::jit
