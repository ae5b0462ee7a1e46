#include "vigil/step/print/statements.h"

#include <array>
#include <utility>

namespace vigil::step::print {
namespace {

constexpr std::array kCauses{"row",   "deadline", "interrupted", "occurred",
                             "later", "end",      "key_closed",  "key_idle"};

bool is_true(const Expr& expr) { return expr == Expr{Expr::Op::Integer, Type::Bool, 1}; }

class Statements {
 public:
  Statements(const Scope& scope, const Function& function) : scope_(scope), function_(function) {}

  std::string print(const std::string& heading) && {
    nest(heading, function_.body);
    return std::move(text_);
  }

 private:
  void line(const std::string& text) { text_.append(2 * depth_, ' ').append(text) += '\n'; }

  void write(const Block& block) {
    ++depth_;
    for (const Statement& statement : block) {
      std::visit([&](const auto& what) { write(what); }, statement.what);
    }
    --depth_;
  }

  void nest(const std::string& heading, const Block& block) {
    line(heading + " {");
    write(block);
    line("}");
  }

  template <class Exprs>
  [[nodiscard]] std::string text(const Exprs& exprs) const {
    return scope_.text(exprs);
  }

  /// ` label(a, b)`, or nothing for none.
  [[nodiscard]] std::string list(const std::string& label, const std::vector<Expr>& exprs) const {
    return exprs.empty() ? "" : " " + label + "(" + text(exprs) + ")";
  }

  /// ` label value`, or nothing for the usual value.
  [[nodiscard]] std::string unless(const Expr& usual, const std::string& label,
                                   const Expr& value) const {
    return value == usual ? "" : " " + label + " " + text(value);
  }

  void define(std::size_t local, const std::string& value) {
    line("let " + scope_.locals.at(local) + ": " + name_of(function_.locals[local].type) + " = " +
         value);
  }

  void write(const Let& let) { define(let.local, text(let.value)); }
  void write(const LetList& let) { define(let.local, "[" + text(let.items) + "]"); }
  void write(const Assign& assign) { line(text(assign.place) + " = " + text(assign.value)); }

  void write(const Choose& choice) {
    const std::string test = choice.repeat ? "while " : "if ";
    for (const Branch& branch : choice.branches) {
      const bool is_first = &branch == choice.branches.data();
      const bool is_rest = !is_first && !choice.repeat && is_true(branch.condition);
      line((is_first ? "" : "} else ") + (is_rest ? "" : test + text(branch.condition) + " ") +
           "{");
      write(branch.body);
    }
    if (!choice.branches.empty()) line("}");
  }

  void write(const Push& push) {
    line("push " + scope_.queues.at(push.queue) + "(" + text(push.cells) + ")");
  }
  void write(const Pop& pop) {
    line((pop.newest ? "pop_newest " : "pop ") + scope_.queues.at(pop.queue));
  }
  void write(const Clear& clear) { line("clear " + scope_.queues.at(clear.queue)); }

  void write(const Violate& violate) {
    line("violate(" + text(violate.row) + ", " + text(violate.time) + ")" +
         unless({Expr::Op::Integer, Type::Count, 1}, "times", violate.copies) + " by " +
         kCauses.at(logic::index(violate.cause)) + list("clues", violate.clues) +
         list("readings", violate.readings) + list("own_readings", violate.own_readings));
  }
  void write(const Refer& refer) { line("refer " + text(refer.row)); }
  void write(const Invoke& invoke) { line("invoke " + scope_.helpers.at(invoke.helper)); }

  void write(const Use& use) {
    define(use.local, "tool." + std::to_string(use.tool) + "(" + text(use.operands) + ")" +
                          unless({Expr::Op::Row, Type::Row}, "blaming", use.row) +
                          unless(Use().guard, "if", use.guard));
  }
  void write(const Accumulate& sum) {
    line(scope_.variables.at(sum.variable) + (sum.takes_back ? " -= " : " += ") + text(sum.value));
  }
  void write(const EndKey& end) {
    line("end_key at " + text(end.time) + " by " + kCauses.at(logic::index(end.cause)));
  }

  void write(const Visit& visit) {
    std::vector<std::string> parts;
    parts.reserve(visit.parts.size());
    for (const Visit::Part& part : visit.parts) {
      parts.push_back(text(part.value) + (part.is_text ? " as text" : ""));
    }
    line("visit(" + joined(parts) + ")" + (visit.joins ? " joined" : "") + " if " +
         text(visit.has_key));
  }

  void write(const Append& append) {
    line("append " + scope_.tables.at(append.table) + "(" + text(append.cells) + ")" +
         unless(Segment().earliest, "needed from", append.needed_from));
  }

  void write(const Scan& scan) {
    const Segment all;
    const Segment& part = scan.segment;
    nest("scan " + scope_.locals.at(scan.entry) + " in " + scope_.tables.at(scan.table) +
             (scan.index ? " index " + std::to_string(*scan.index) : "") + list("key", scan.key) +
             unless(all.from, "from", part.from) + unless(all.to, "to", part.to) +
             unless(all.earliest, "earliest", part.earliest) +
             unless(all.latest, "latest", part.latest) + (scan.backwards ? " backwards" : "") +
             (is_true(scan.goes_on) ? "" : " while " + text(scan.goes_on)),
         scan.body);
  }

  void write(const Drop& drop) {
    line("drop " + scope_.tables.at(drop.table) + "[" + text(drop.entry) + "]");
  }
  void write(const Mark& mark) {
    nest("mark " + text(mark.row) + " in " + scope_.row_sets.at(mark.set), mark.body);
  }
  void write(const Unmark& unmark) { line("unmark " + scope_.row_sets.at(unmark.set)); }

  void write(const Tell& tell) {
    const std::string id = std::to_string(tell.id);
    switch (tell.kind) {
      case Note::Kind::Enter:
        return line("tell enter " + id + " from " + text(tell.row) + " to " + text(tell.end) +
                    (tell.is_root ? " root" : ""));
      case Note::Kind::Case: return line("tell case");
      case Note::Kind::Bind:
        return line("tell bind " + id + " to " + text(tell.row) + " at " + text(tell.time) +
                    list("values", tell.values));
      case Note::Kind::Leave: return line("tell leave " + id + " as " + text(tell.truth));
    }
  }

  const Scope& scope_;
  const Function& function_;
  std::size_t depth_ = 1;
  std::string text_;
};

}  // namespace

std::string function_text(Scope& scope, const std::string& heading, const Function& function) {
  scope.locals = names_of("%", function.locals);
  return Statements(scope, function).print(heading);
}

}  // namespace vigil::step::print
