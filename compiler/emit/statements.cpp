#include "vigil/emit/statements.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using step::Expr;
using step::Type;

std::string cause_code(Cause cause) {
  constexpr std::array kNames{"Row",   "Deadline", "Interrupted", "Occurred",
                              "Later", "End",      "KeyClosed",   "KeyIdle"};
  return fmt::format("vigil::Cause::{}", kNames.at(static_cast<std::size_t>(cause)));
}

/// Breaks a long line after its operators and commas, where they stand outside a string.
std::string wrapped(std::string_view code, std::size_t depth) {
  std::string text;
  std::size_t indent = 2 * depth;
  while (indent + code.size() > 100) {
    std::size_t cut = 0;
    bool quoted = false;
    for (std::size_t i = 2; i < code.size() && (cut == 0 || indent + i <= 100); ++i) {
      if (quoted && code[i] == '\\')
        ++i;
      else if (code[i] == '"')
        quoted = !quoted;
      const std::string_view before = code.substr(0, i);
      const bool is_gap = !quoted && code[i] == ' ';
      if (is_gap && (before.ends_with("&&") || before.ends_with("||") || before.ends_with(',') ||
                     before.ends_with(" =")))
        cut = i;
    }
    if (cut == 0) break;
    text.append(indent, ' ').append(code.substr(0, cut)) += '\n';
    code.remove_prefix(cut + 1);
    indent = 2 * depth + 4;
  }
  return text.append(indent, ' ').append(code) + '\n';
}

class Body {
 public:
  Body(Scope scope, const step::Function& function, const std::vector<Room>& rooms, Names taken)
      : scope_(std::move(scope)),
        function_(function),
        rooms_(rooms),
        names_(std::move(taken)),
        is_assigned_(step::assigned_locals(function)) {
    scope_.locals.resize(function.locals.size());
    step::for_each_statement(function.body, [&](const step::Statement& statement) {
      is_lookup_ = is_lookup_ || std::holds_alternative<step::Visit>(statement.what);
    });
    print(function.body);
  }

  std::string text() && { return std::move(text_); }

 private:
  void line(std::string_view code) { text_ += wrapped(code, depth_); }

  [[nodiscard]] std::string code(const Expr& expr) const { return emit::print(scope_, expr); }
  [[nodiscard]] std::string code(const std::vector<Expr>& exprs) const {
    std::vector<std::string> parts;
    parts.reserve(exprs.size());
    for (const Expr& expr : exprs) parts.push_back(code(expr));
    return fmt::to_string(fmt::join(parts, ", "));
  }

  const std::string& name_local(std::size_t local) {
    constexpr std::size_t kLongest = 32;
    std::string stem = snake_case(function_.locals[local].name);
    if (stem.size() > kLongest) stem.resize(std::min(stem.rfind('_', kLongest), kLongest));
    return scope_.locals[local] = names_.claim(stem);
  }

  void print(const step::Block& block) {
    ++depth_;
    for (const step::Statement& statement : block) {
      std::visit([&](const auto& what) { print(what); }, statement.what);
    }
    --depth_;
  }

  void print(const step::Let& let) {
    const std::string value = code(let.value);
    line(fmt::format("{}{} {} = {};", is_assigned_[let.local] ? "" : "const ",
                     scalar_type(let.value.type), name_local(let.local), value));
  }

  void print(const step::LetList& let) {
    std::string items = "nullptr";
    if (!let.items.empty()) {
      items = names_.claim("items");
      line(fmt::format("const vigil::Value {}[] = {{{}}};", items, code(let.items)));
    }
    line(fmt::format("const vigil::Value {} = vigil::Value::list({}, {});", name_local(let.local),
                     items, let.items.size()));
  }

  void print(const step::Assign& assign) {
    const Expr& value = assign.value;
    if (assign.place.op == Expr::Op::Variable) {
      const std::string& name = scope_.variables[assign.place.id];
      const Type type = scope_.unit.variables[assign.place.id].type;
      const std::string stored = type_of(scope_, assign.place.id);
      if (type == Type::Kept) return line(fmt::format("{}.keep({});", name, code(value)));
      if ((type == Type::Int || type == Type::Count) && stored != "std::int64_t") {
        return line(fmt::format("{} = static_cast<{}>({});", name, stored, code(value)));
      }
    }
    const bool adds = value.op == Expr::Op::Add;
    if ((adds || value.op == Expr::Op::Subtract) && value.operands[0] == assign.place) {
      return line(
          fmt::format("{} {}= {};", code(assign.place), adds ? '+' : '-', code(value.operands[1])));
    }
    line(fmt::format("{} = {};", code(assign.place), code(value)));
  }

  void print(const step::Choose& choose) {
    const auto& branches = choose.branches;
    if (choose.repeat && branches.size() == 1) {
      line(fmt::format("while ({}) {{", code(branches[0].condition)));
      print(branches[0].body);
      return line("}");
    }
    if (!choose.repeat) return print_branches(choose);
    line("for (;;) {");
    ++depth_;
    print_branches(choose);
    --depth_;
    line("}");
  }

  void print_branches(const step::Choose& choose) {
    for (const step::Branch& branch : choose.branches) {
      const bool is_first = &branch == &choose.branches.front();
      const bool is_certain = branch.condition.op == Expr::Op::Integer && branch.condition.id != 0;
      if (is_certain && is_first) {
        --depth_;
        print(branch.body);
        ++depth_;
        return;
      }
      line(is_certain
               ? "} else {"
               : fmt::format("{}if ({}) {{", is_first ? "" : "} else ", code(branch.condition)));
      if (branch.body.empty()) line("  // Nothing changes.");
      print(branch.body);
      if (is_certain) return line("}");
    }
    if (choose.repeat) {
      line("} else {");
      line("  break;");
    }
    line("}");
  }

  void print(const step::Push& push) {
    const std::string call =
        fmt::format("{}.push({{{}}})", scope_.queues[push.queue], code(push.cells));
    if (rooms_.empty()) return line(call + ";");
    if (const auto full = mark_of(step::Source::Kind::Queue, push.queue)) {
      return line(fmt::format("if (!{}) {} = true;", call, *full));
    }
    line(rooms_[push.queue].expendable
             ? fmt::format("if (!{}) at.overflow(tally, vigil::Health::Lossy);", call)
             : fmt::format("if (!{}) {}", call, stop("Stopped")));
  }

  /// In the common unit, which never stops, the variable that says that the part has failed.
  [[nodiscard]] std::optional<std::string> mark_of(step::Source::Kind kind, std::size_t id) const {
    if (!is_common()) return std::nullopt;
    return scope_.variables[scope_.names.marks.of.at({kind, id}).variable];
  }
  [[nodiscard]] bool is_common() const {
    return scope_.program.common && &scope_.unit == &*scope_.program.common;
  }

  [[nodiscard]] std::string stop(std::string_view health) const {
    return fmt::format("return {}vigil::Health::{});",
                       is_lookup_ ? "keys_.harm(*this, at, " : "at.overflow(tally, ", health);
  }

  void print(const step::Pop& pop) {
    line(scope_.queues[pop.queue] + (pop.newest ? ".pop_back();" : ".pop();"));
  }
  void print(const step::Clear& clear) { line(scope_.queues[clear.queue] + ".clear();"); }

  void print(const step::Violate& violate) {
    std::string rest = ", " + code(violate.copies);
    if (!violate.clues.empty() || !violate.readings.empty() || !violate.own_readings.empty()) {
      rest += fmt::format(", {{{{{}}}, {{{}}}, {{{}}}}}", code(violate.clues),
                          code(violate.readings), code(violate.own_readings));
    }
    line(fmt::format("at.violate(*this, {}, {}, {}{});", cause_code(violate.cause),
                     code(violate.row), code(violate.time), rest == ", 1" ? "" : rest));
  }

  void print(const step::Use& use) {
    constexpr std::array kMethods{"of", "matches", "extract"};
    const step::Tool& tool = scope_.unit.tools[use.tool];
    const std::string& name = scope_.tools[use.tool];
    const std::string operands = code(use.operands);
    if (tool.kind == step::Tool::Kind::Call) return print_call(use, tool, operands);
    const std::string type = scalar_type(function_.locals[use.local].type);
    const auto failed =
        tool.is_regex() ? mark_of(step::Source::Kind::Tool, use.tool) : std::nullopt;
    line(fmt::format("const {} {} = {}{}.{}({});", type, name_local(use.local),
                     failed ? fmt::format("{} ? {}() : ", *failed, type) : "", name,
                     kMethods.at(static_cast<std::size_t>(tool.kind)), operands));
    if (tool.is_regex()) line(fmt::format("if ({}.gave_up()) {}", name, give_up(use, "")));
  }

  void print_call(const step::Use& use, const step::Tool& tool, const std::string& arguments) {
    const std::string& answer = scope_.tools[use.tool];
    const auto failed = mark_of(step::Source::Kind::Tool, use.tool);
    const std::string guard = (failed ? "!" + *failed + " && " : "") + condition_before(use.guard);
    const std::string result = name_local(use.local);
    line(fmt::format("vigil::Value {};", result));
    line(fmt::format("if ({}!{}{{{}}}, {}, {})) {{", guard, scope_.names.calls[tool.function],
                     arguments, result, answer));
    ++depth_;
    line(give_up(use, ", " + answer + ".fault()"));
    --depth_;
    line("}");
  }

  [[nodiscard]] std::string give_up(const step::Use& use, const std::string& why) const {
    if (const auto failed = mark_of(step::Source::Kind::Tool, use.tool))
      return *failed + " = true;";
    return is_lookup_ ? fmt::format("return keys_.give_up(*this, at{});", why)
                      : fmt::format("return at.give_up(*this, {}{});", code(use.row), why);
  }

  void print(const step::Accumulate& change) {
    line(fmt::format("{}.{}({});", scope_.variables[change.variable],
                     change.takes_back ? "remove" : "add", code(change.value)));
  }

  void print(const step::EndKey& end) {
    line(fmt::format("at.end_key(*this, own, {}, {});", code(end.time), cause_code(end.cause)));
  }

  void print(const step::Visit& visit) {
    std::string call =
        fmt::format("keys_.step(*this, {}, at", scope_.program.common ? "facts" : "row");
    for (const auto& [value, is_text] : visit.parts) {
      const Type boxed = value.op == Expr::Op::Box ? value.operands[0].type : Type::Value;
      if (visit.joins) {
        call += fmt::format(", vigil::Joined{{{}}}", code(value));
      } else if (boxed == Type::Int || boxed == Type::Bool) {
        call += fmt::format(", {}{{{}}}", scalar_type(boxed), code(value.operands[0]));
      } else {
        call += fmt::format(", {}{}", code(value), is_text ? ".text()" : "");
      }
    }
    const std::string has_key = code(visit.has_key);
    line("keys_.advance(*this, at);");
    line(has_key == "true" ? call + ");" : fmt::format("if ({}) {});", has_key, call));
  }

  void print(const step::Append& append) {
    const bool forgets = append.needed_from != step::Append().needed_from;
    line(fmt::format("if (!{}.append({{at.row, at.now}}, {}{})) {}", scope_.tables[append.table],
                     append.cells.empty() ? "nullptr" : "{" + code(append.cells) + "}",
                     forgets ? ", " + code(append.needed_from) : "", stop("Stopped")));
  }

  void print(const step::Scan& scan) {
    const auto& [from, to, earliest, latest] = scan.segment;
    const step::Segment whole;
    std::vector<Expr> bounds{from, to, earliest, latest};
    const std::vector<Expr> usual{whole.from, whole.to, whole.earliest, whole.latest};
    while (!bounds.empty() && bounds.back() == usual[bounds.size() - 1]) bounds.pop_back();

    std::string search =
        scan.index ? fmt::format("find({}, {{{}}}, ", *scan.index, code(scan.key)) : "scan(";
    search += fmt::format("{{{}}}{})", code(bounds),
                          scan.backwards ? ", vigil::EventTable::Order::Backwards" : "");
    const std::string cursor = name_local(scan.entry);
    scope_.locals[scan.entry] += ".position()";
    line(fmt::format("auto {} = {}.{};", cursor, scope_.tables[scan.table], search));
    line(fmt::format("while ({}{}.next()) {{", condition_before(scan.goes_on), cursor));
    print(scan.body);
    line("}");
  }

  [[nodiscard]] std::string condition_before(const Expr& condition) const {
    const std::string text = code(condition);
    if (text == "true") return "";
    return (condition.op == Expr::Op::Or ? "(" + text + ")" : text) + " && ";
  }

  void print(const step::Drop& drop) {
    line(fmt::format("{}.drop({});", scope_.tables[drop.table], code(drop.entry)));
  }

  void print(const step::Mark& mark) {
    line(fmt::format("if ({}.add({})) {{", scope_.row_sets[mark.set], code(mark.row)));
    print(mark.body);
    line("}");
  }

  void print(const step::Unmark& unmark) { line(scope_.row_sets[unmark.set] + ".clear();"); }

  void print(const step::Tell& tell) {
    switch (tell.kind) {
      case Note::Kind::Enter:
        return line(fmt::format("at.tell(*this, vigil::Note::enter({}, {}, {}{}));", tell.id,
                                code(tell.row), code(tell.end), tell.is_root ? ", true" : ""));
      case Note::Kind::Case: return line("at.tell(*this, vigil::Note());");
      case Note::Kind::Bind:
        return line(fmt::format("at.tell(*this, vigil::Note::bind({}, {}, {}, {{{}}}));", tell.id,
                                code(tell.row), code(tell.time), code(tell.values)));
      case Note::Kind::Leave:
        return line(
            fmt::format("at.tell(*this, vigil::Note::leave({}, {}));", tell.id, code(tell.truth)));
    }
  }

  void print(const step::Refer& refer) { line(fmt::format("refer({});", code(refer.row))); }

  void print(const step::Invoke& invoke) {
    line(scope_.helpers[invoke.helper] + (scope_.unit.rest ? "(own, at);" : "(at);"));
    if (may_stop(scope_.unit, rooms_) && !is_common()) line("if (tally.stopped()) return;");
  }

  Scope scope_;
  const step::Function& function_;
  const std::vector<Room>& rooms_;
  Names names_;
  std::vector<bool> is_assigned_;
  bool is_lookup_ = false;
  std::size_t depth_ = 1;
  std::string text_;
};

}  // namespace

std::string print_body(Scope scope, const step::Function& function, const std::vector<Room>& rooms,
                       Names taken) {
  return Body(std::move(scope), function, rooms, std::move(taken)).text();
}

std::string print_return(const Scope& scope, const step::Expr& value) {
  return wrapped("return " + print(scope, value) + ";", 2);
}

std::string scalar_type(Type type) {
  switch (type) {
    case Type::Bool: return "bool";
    case Type::Time: return "vigil::Ticks";
    case Type::Row: return "vigil::RowNumber";
    case Type::Value: return "vigil::Value";
    case Type::Truth: return "vigil::Truth";
    case Type::Choice: return "auto";
    default: return "std::int64_t";
  }
}

bool may_stop(const step::Unit& unit, const std::vector<Room>& rooms) {
  return !std::ranges::all_of(rooms, &Room::expendable) || !unit.tables.empty() ||
         std::ranges::any_of(unit.tools, &step::Tool::may_fail);
}

}  // namespace vigil::emit
