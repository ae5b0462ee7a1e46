#include "vigil/jit/saved/units.h"

#include <utility>

#include "vigil/jit/saved/contents.h"
#include "vigil/jit/saved/keys.h"
#include "vigil/trace/printable.h"

namespace vigil::jit::saved {
namespace {

constexpr std::string_view kMagic = "vigil monitor state";
constexpr std::uint64_t kVersion = 1;

UnitParts parts_at(const Whole& whole, std::size_t position) {
  const Compiled& compiled = *whole.compiled;
  return parts_of(compiled.program(), compiled.unit(position), compiled.names(position));
}

void write_unit(Writer& out, const Whole::Unit& unit, const UnitParts& parts) {
  Runner& runner = *unit.runner;
  std::vector<Slot> shared(runner.shared().begin(), runner.shared().end());
  const step::Unit& source = *runner.code().source;
  if (source.triggers && source.shares(*source.triggers)) {
    shared[runner.code().layout.variables[*source.triggers]] += unit.group->spread_triggers(runner);
  }
  out.flag(runner.has_stopped());
  declare(out, parts.shared);
  write(out, parts.shared, shared.data());
  declare(out, parts.tables);
  write_tables(out, parts.tables, runner);
  declare(out, parts.own);
  if (unit.group == nullptr) write(out, parts.own, unit.state);
}

/// Returns its own parts, as they were saved.
Parts read_unit(Reader& in, const Whole::Unit& unit, UnitParts parts, RowNumber last_row) {
  Runner& runner = *unit.runner;
  const bool has_stopped = in.flag();
  read(in, match(in, std::move(parts.shared)), runner.shared().data());
  read_tables(in, match(in, std::move(parts.tables)), runner, last_row);
  Parts own = match(in, std::move(parts.own));
  if (unit.group == nullptr) read(in, own, unit.state);
  if (has_stopped) runner.stay_stopped();
  return own;
}

void read_head(Reader& in, std::string_view bytes) {
  if (bytes.empty() || !bytes.substr(1).starts_with(kMagic) || in.text() != kMagic) {
    refuse("it does not begin as one");
  }
  if (const std::uint64_t version = in.number(); version != kVersion) {
    refuse("it has version " + std::to_string(version) + ", and this vigil reads version " +
           std::to_string(kVersion));
  }
}

Moment read_all(const Whole& whole, std::string_view bytes) {
  Reader in(bytes);
  read_head(in, bytes);
  const Moment moment{in.integer(), in.integer(), in.flag()};
  if (moment.row < 0 || moment.row == kNoRow) refuse("its last row is out of range");

  std::vector<Parts> own(whole.units.size());
  const std::size_t units = in.count();
  for (std::size_t i = 0; i < units || i < own.size(); ++i) {
    if (i == own.size()) refuse("these automata have no " + trace::excerpt(in.text()));
    const std::string& name = whole.compiled->names(i).unit;
    if (i == units) refuse(name + " was not saved");
    if (const std::string_view saved = in.text(); saved != name) {
      refuse("it has " + trace::excerpt(saved) + " in place of " + name);
    }
    within(name, [&] { own[i] = read_unit(in, whole.units[i], parts_at(whole, i), moment.row); });
  }
  if (in.number() != whole.groups.size()) refuse("it has another number of keyed tables");
  std::size_t lookup = whole.compiled->program().units.size();
  for (KeyGroup* group : whole.groups) {
    within(whole.compiled->names(lookup++).unit, [&] { read_keys(in, *group, own, moment.time); });
  }
  if (!in.is_at_end()) refuse("more follows its end");
  return moment;
}

}  // namespace

std::string save(const Whole& whole, const Moment& moment) {
  Writer out;
  out.text(kMagic);
  out.number(kVersion);
  out.integer(moment.row);
  out.integer(moment.time);
  out.flag(moment.has_advanced);
  std::vector<Parts> own;
  out.number(whole.units.size());
  for (std::size_t i = 0; i < whole.units.size(); ++i) {
    UnitParts parts = parts_at(whole, i);
    out.text(whole.compiled->names(i).unit);
    write_unit(out, whole.units[i], parts);
    own.push_back(std::move(parts.own));
  }
  out.number(whole.groups.size());
  for (KeyGroup* group : whole.groups) write_keys(out, *group, own, moment.time);
  return std::move(out).take();
}

Moment restore(const Whole& whole, std::string_view bytes) try {
  return read_all(whole, bytes);
} catch (const run::BadState& refusal) {
  refuse("the monitors' saved state: " + trace::printable(refusal.what()));
}

}  // namespace vigil::jit::saved
