#include "vigil/emit/group.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>

#include "vigil/emit/common.h"
#include "vigil/emit/members.h"
#include "vigil/emit/statements.h"
#include "vigil/step/walk.h"
#include "vigil/step/widths.h"

namespace vigil::emit {
namespace {

/// Of one key's state. Units that are not packed keep their order.
std::size_t alignment_of(const step::Program& program, const step::Unit& unit) {
  std::size_t alignment = unit.packed && unit.queues.empty() ? 1 : 8;
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    if (!unit.shares(i)) alignment = std::max(alignment, width_of(unit.variables[i], program));
  }
  return alignment;
}

}  // namespace

std::string print_group(const Design& design, std::size_t position, const Interface& names) {
  const step::Group& group = design.program.groups[position];
  const std::vector<Room>& rooms = design.rooms[design.program.units.size() + position];
  Names taken{"row",  "at",      "ending", "parts", "visit",         "slices",
              "step", "advance", "finish", "each",  "each_property", "name_of"};
  taken.claim("keys", "_");
  taken.claim("facts");

  std::string automata;
  std::map<std::size_t, std::string, std::greater<>> slices;  // By alignment, to spare padding.
  std::string each;
  std::string each_property;
  std::string stops;
  std::vector<std::string> parts;
  for (const std::size_t unit : group.units) {
    const std::string& type = names.classes[unit];
    const std::string& name = parts.emplace_back(taken.claim(names.instances[unit], "_"));
    automata += fmt::format("  {} {};\n", type, name);
    stops += print_stops(design.program, names, unit, name);
    slices[alignment_of(design.program, design.program.units[unit])] +=
        fmt::format("    {}::Slice {};\n", type, name);
    each += fmt::format("    visit({0}, slices.{0});\n", name);
    each_property += fmt::format("    visit({0}, keys_.column(&Slices::{0}));\n", name);
  }
  std::string saved_slices;
  for (const std::string& name : parts) saved_slices += fmt::format("      visit({});\n", name);

  const Members members(design.program, group.lookup, names, rooms, std::move(taken));
  for (const std::string& name : members.names_in_state()) parts.push_back(name);
  parts.emplace_back("keys_");
  const std::optional<KeyRoom>& room = design.key_rooms[position];
  // Without a common unit, it hands the row itself on.
  bool reads_row = !design.program.common;
  step::for_each_expr(group.lookup, [&](const step::Expr& expr) {
    reads_row |= expr.op == step::Expr::Op::Field || expr.op == step::Expr::Op::Present;
  });
  const RowParameter row = row_parameter(design.program, reads_row, true);

  return fmt::format(
      R"(class {name} {{
 public:
  struct Slices {{
{slices}
    void parts(vigil::Archive& visit) {{
{saved_slices}    }}
  }};

  void step({row}, Moment& at) {{
{preamble}{step}  }}

  void advance(Moment& at) {{ keys_.advance(*this, at); }}
  void finish(vigil::Ending ending, Moment& at) {{ keys_.finish(*this, ending, at); }}

  template <class Visit>
  void each(Slices& slices, Visit&& visit) {{
{each}  }}

  template <class Visit>
  void each_property(Visit&& visit) {{
{each_property}  }}

{parts}
 private:
{automata}{state}  vigil::Keys<Slices, vigil::{room}, {forgetful}> keys_;
}};)",
      fmt::arg("saved_slices", saved_slices), fmt::arg("row", row.declaration),
      fmt::arg("preamble", row.preamble + stops), fmt::arg("name", names.group_classes[position]),
      fmt::arg("slices", fmt::join(std::views::values(slices), "")),
      fmt::arg("step", print_body(members.scope(), group.lookup.step, rooms, members.taken())),
      fmt::arg("each", each), fmt::arg("each_property", each_property),
      fmt::arg("parts", parts_function(parts)), fmt::arg("automata", automata),
      fmt::arg("state", members.state() + members.shared()),
      fmt::arg("room",
               room ? fmt::format("FixedRoom<{}, {}>", room->keys, room->bytes) : "HeapRoom"),
      fmt::arg("forgetful", group.is_forgetful));
}

}  // namespace vigil::emit
