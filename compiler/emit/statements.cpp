#include "vigil/emit/statements.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using step::Expr;
using step::Type;

class Body {
 public:
  Body(Scope scope, const step::Function& function, const std::vector<Room>& rooms, Names taken)
      : scope_(std::move(scope)), function_(function), rooms_(rooms), names_(std::move(taken)) {
    scope_.locals.resize(function.locals.size());
    step::for_each_statement(function.body, [&](const step::Statement& statement) {
      const auto* assign = std::get_if<step::Assign>(&statement.what);
      if (assign != nullptr && assign->place.op == Expr::Op::Local)
        assigned_.insert(assign->place.id);
    });
    print(function.body);
  }

  std::string text() && { return std::move(text_); }

 private:
  /// Breaks a long line after its operators and commas, where they stand outside a string.
  void line(std::string_view code) {
    std::size_t indent = 2 * depth_;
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
      text_.append(indent, ' ').append(code.substr(0, cut)) += '\n';
      code.remove_prefix(cut + 1);
      indent = 2 * depth_ + 4;
    }
    text_.append(indent, ' ').append(code) += '\n';
  }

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
    line(fmt::format("{}{} {} = {};", assigned_.contains(let.local) ? "" : "const ",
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
      if (type == Type::Int && stored != "std::int64_t") {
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
    line(fmt::format(
        rooms_[push.queue].expendable
            ? fmt::runtime("if (!{}) at.overflow(tally, vigil::Health::Lossy);")
            : fmt::runtime("if (!{}) return at.overflow(tally, vigil::Health::Stopped);"),
        call));
  }

  void print(const step::Pop& pop) { line(scope_.queues[pop.queue] + ".pop();"); }
  void print(const step::Clear& clear) { line(scope_.queues[clear.queue] + ".clear();"); }

  void print(const step::Violate& violate) {
    constexpr std::array kCauses{"Row", "Deadline", "Interrupted", "Occurred", "Later", "End"};
    const std::string copies = code(violate.copies);
    line(fmt::format("at.violate(*this, vigil::Cause::{}, {}, {}{});",
                     kCauses.at(static_cast<std::size_t>(violate.cause)), code(violate.row),
                     code(violate.time), copies == "1" ? "" : ", " + copies));
  }

  void print(const step::Refer& refer) { line(fmt::format("refer({});", code(refer.row))); }

  void print(const step::Invoke& invoke) {
    line(scope_.helpers[invoke.helper] + "(at);");
    if (may_stop(rooms_)) line("if (tally.stopped()) return;");
  }

  Scope scope_;
  const step::Function& function_;
  const std::vector<Room>& rooms_;
  Names names_;
  std::set<std::size_t> assigned_;
  std::size_t depth_ = 1;
  std::string text_;
};

}  // namespace

std::string print_body(Scope scope, const step::Function& function, const std::vector<Room>& rooms,
                       Names taken) {
  return Body(std::move(scope), function, rooms, std::move(taken)).text();
}

std::string scalar_type(Type type) {
  switch (type) {
    case Type::Bool: return "bool";
    case Type::Time: return "vigil::Ticks";
    case Type::Row: return "vigil::RowNumber";
    case Type::Value: return "vigil::Value";
    case Type::Choice: return "auto";
    default: return "std::int64_t";
  }
}

bool may_stop(const std::vector<Room>& rooms) {
  return !std::ranges::all_of(rooms, &Room::expendable);
}

}  // namespace vigil::emit
