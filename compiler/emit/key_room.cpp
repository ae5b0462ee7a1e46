#include "vigil/emit/key_room.h"

#include <fmt/format.h>

#include <algorithm>

#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using step::Type;

constexpr std::int64_t kUnlimited = std::int64_t{1} << 20;
constexpr std::int64_t kUsualBytes = 40;  // A UUID fits.
constexpr std::int64_t kMostDigits = 20;

/// How many values a part can have, and their longest text.
KeyRoom range_of(const step::Program& program, const step::Expr& part, std::int64_t text_bytes) {
  const Type type = part.op == step::Expr::Op::Box ? part.operands[0].type : Type::Value;
  if (type == Type::Bool) return {2, std::ssize(std::string_view("false"))};
  if (type == Type::Int) return {kUnlimited, kMostDigits};
  if (type != Type::Choice) return {kUnlimited, text_bytes};
  const std::vector<std::string>& choices = program.fields[part.column].choices;
  KeyRoom range{std::ssize(choices)};
  for (const std::string& choice : choices) {
    range.bytes = std::max(range.bytes, std::ssize(choice) + std::ranges::count(choice, '"') + 2);
  }
  return range;
}

}  // namespace

std::optional<KeyRoom> room_for(const logic::Spec& spec, const step::Program& program,
                                const step::Group& group, const Options& options,
                                std::vector<Diagnostic>& diagnostics) {
  KeyRoom room{1, -1, "from the key's type"};
  for (const step::Visit::Part& part : step::visit_of(group.lookup).parts) {
    const KeyRoom range = range_of(program, part.value, options.key_bytes.value_or(kUsualBytes));
    room.keys = std::min(room.keys * range.keys, kUnlimited);
    room.bytes += range.bytes + 1;
  }
  room.bytes = std::min<std::int64_t>(room.bytes, UINT16_MAX);
  if (options.max_keys && (*options.max_keys < room.keys || room.keys == kUnlimited)) {
    return KeyRoom{*options.max_keys, room.bytes, "from --max-keys"};
  }
  if (room.keys < kUnlimited) return room;

  const logic::Property& property = spec.properties[group.lookup.property];
  diagnostics.push_back(
      {Diagnostic::Severity::Error, property.span,
       fmt::format("--static cannot bound '{}': nothing limits how many keys are live",
                   property.name),
       "pass --max-keys N, or declare the key as an enum"});
  return std::nullopt;
}

}  // namespace vigil::emit
