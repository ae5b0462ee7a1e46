#include "vigil/text/terms.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "vigil/automata/verify/terms.h"
#include "vigil/automata/words.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"

namespace vigil::text {
namespace {

namespace words = automata::words;
using automata::Sort;
using automata::Term;
using logic::index;
using Op = Term::Op;
using Kind = Token::Kind;

constexpr int kMostBrackets = 300;

/// A term whose numbers have no sort yet, since they take it from what stands beside them.
struct Draft {
  enum class Form : std::uint8_t { Made, Number, Length, Compound };
  Form form;
  Span span;
  Term term = {};  ///< For a Compound, only its operator.
  std::optional<Sort> sort = std::nullopt;
  std::vector<Draft> parts = {};
  int height = 1;
};

Draft made(Term term, Span span) {
  const Sort sort = term.sort;
  return {Draft::Form::Made, span, std::move(term), sort};
}

std::optional<Sort> either_sort(const Draft& a, const Draft& b) { return a.sort ? a.sort : b.sort; }

Draft compound(Op op, std::vector<Draft> parts, Span span) {
  Draft draft{Draft::Form::Compound, span, {op}, Sort::Flag};
  if (op == Op::Add || op == Op::Subtract || op == Op::Select) {
    draft.sort = either_sort(parts[parts.size() - 2], parts.back());
  }
  for (const Draft& part : parts) draft.height = std::max(draft.height, part.height + 1);
  if (draft.height > automata::kMostTermDepth) {
    fail(span, "this term is nested too deeply", "put a part of it on a wire");
  }
  draft.parts = std::move(parts);
  return draft;
}

Draft binary(Op op, Draft a, Draft b) {
  const Span span{std::min(a.span.begin, b.span.begin), std::max(a.span.end, b.span.end)};
  std::vector<Draft> parts;
  parts.push_back(std::move(a));
  parts.push_back(std::move(b));
  return compound(op, std::move(parts), span);
}

Draft negation(Draft a, Span span) {
  std::vector<Draft> parts;
  parts.push_back(std::move(a));
  return compound(Op::Not, std::move(parts), span);
}

class TermReader {
 public:
  explicit TermReader(Scope& scope) : scope_(scope), in_(scope.cursor) {}

  Term read(Sort sort) { return settle(nested(), sort); }

  Term place() {
    if (in_.is_at(Kind::Register)) {
      const std::size_t id = scope_.registers.find(in_.next());
      return {Op::Register, scope_.network.registers[id].sort, static_cast<std::int64_t>(id)};
    }
    const std::size_t queue = index(scope_.queue());
    in_.expect("[");
    Term position = read(Sort::Count);
    in_.expect("]");
    in_.expect(".");
    const std::size_t column = scope_.columns[queue].find(in_.name("a column"));
    return {Op::Cell,
            scope_.network.queues[queue].columns[column].sort,
            static_cast<std::int64_t>(queue),
            static_cast<std::uint32_t>(column),
            {std::move(position)}};
  }

 private:
  Draft nested() {
    if (++depth_ > kMostBrackets) fail(in_.peek().span, "this term is nested too deeply");
    Draft draft = conjunction();
    while (in_.take_joint("or")) draft = binary(Op::Or, std::move(draft), conjunction());
    --depth_;
    return draft;
  }

  Draft conjunction() {
    Draft draft = literal();
    while (in_.take_joint("and")) draft = binary(Op::And, std::move(draft), literal());
    return draft;
  }

  Draft literal() {
    const Token& first = in_.peek();
    std::size_t nots = 0;
    while (in_.take("not")) ++nots;
    Draft draft = comparison();
    for (; nots > 0; --nots) draft = negation(std::move(draft), in_.since(first));
    return draft;
  }

  Draft comparison() {
    const Token& first = in_.peek();
    Draft left = sum();
    if (in_.take("==")) return binary(Op::Equal, std::move(left), sum());
    if (in_.take("<")) return binary(Op::Less, std::move(left), sum());
    if (in_.take("<=")) return binary(Op::LessEqual, std::move(left), sum());
    if (in_.take(">")) return binary(Op::Less, sum(), std::move(left));
    if (in_.take(">=")) return binary(Op::LessEqual, sum(), std::move(left));
    if (!in_.take("!=")) return left;
    Draft same = binary(Op::Equal, std::move(left), sum());
    return negation(std::move(same), in_.since(first));
  }

  Draft sum() {
    Draft draft = atom();
    while (in_.is_at("+") || in_.is_at("-")) {
      const Op op = in_.next().text == "+" ? Op::Add : Op::Subtract;
      draft = binary(op, std::move(draft), atom());
    }
    return draft;
  }

  Draft atom() {
    const Token& first = in_.peek();
    if (in_.take("(")) {
      Draft inner = nested();
      in_.expect(")");
      return inner;
    }
    if (in_.take("select")) {
      std::vector<Draft> parts;
      for (const char* before : {"(", ",", ","}) {
        in_.expect(before);
        parts.push_back(nested());
      }
      in_.expect(")");
      return compound(Op::Select, std::move(parts), in_.since(first));
    }
    if (in_.is_at(Kind::Number) || in_.is_at("-")) return number();
    std::optional<Term> term = leaf();
    return term ? made(std::move(*term), in_.since(first)) : constant();
  }

  bool take_unit() {
    if (!in_.is_at(Kind::Word) || !trace::parse_time_unit(in_.peek().text)) return false;
    in_.next();
    return true;
  }

  Draft number() {
    const Token& first = in_.peek();
    const std::size_t after = in_.is_at("-") ? 2 : 1;
    if (in_.is_at("tick", after) || in_.is_at("ticks", after)) {
      const Term ticks = automata::constant(Sort::Time, in_.integer());
      in_.next();
      return made(ticks, in_.since(first));
    }
    in_.take("-");
    in_.expect(Kind::Number, "a number");
    if (take_unit()) return {Draft::Form::Length, in_.since(first), {}, Sort::Time};
    return {Draft::Form::Number, in_.since(first)};
  }

  Draft constant() {
    const Token& first = in_.peek();
    if (!in_.is_at(Kind::Word)) in_.fail_expecting("a term");
    const auto is_named = [&](const logic::Constant& known) {
      return trace::fold_name(known.name) == trace::fold_name(first.text);
    };
    if (first.text[0] != '`' && std::ranges::none_of(scope_.spec.constants, is_named)) {
      const char* sigil = scope_.registers.has(first) ? "$" : scope_.wires.has(first) ? "%" : "";
      in_.fail_expecting("a term", *sigil != 0 ? fmt::format("write '{}{}'", sigil, first.text)
                                               : "a field stands in a {condition}, and a const is "
                                                 "declared in 'spec'");
    }
    in_.next();
    take_unit();
    return {Draft::Form::Length, in_.since(first), {}, Sort::Time};
  }

  std::optional<Term> leaf() {
    if (in_.is_at(Kind::Register) || in_.is_at(Kind::Queue)) return place();
    if (in_.is_at(Kind::Wire)) return wire(scope_.wires.find(in_.next()));
    if (in_.is_at(Kind::Braced)) return condition();
    if (in_.take("true")) return automata::flag(true);
    if (in_.take("false")) return automata::flag(false);
    if (in_.take("no_row")) return automata::constant(Sort::Row, kNoRow);
    if (in_.take("now")) return automata::now();
    if (in_.take("row")) return automata::this_row();
    if (in_.take("row_at_hand")) return automata::row_at_hand();
    if (!in_.is_at("(", 1) && !in_.is_at("[", 1)) return std::nullopt;
    if (in_.take("lower")) return automata::lower(scope_.resolver.interval(in_));
    if (in_.take("upper")) return automata::upper(scope_.resolver.interval(in_));
    if (!in_.is_at("size") && !in_.is_at("ends") && !in_.is_at("at")) return std::nullopt;
    const Token& name = in_.next();
    in_.expect("(");
    if (name.text == "at" && scope_.automaton == nullptr) {
      fail(name.span, "only a guard or an output can test a location");
    }
    Term term = name.text == "size" ? automata::size(scope_.queue())
                : name.text == "at" ? automata::at(scope_.location())
                                    : automata::ends(in_.one_of<Ending>(words::kEndings));
    in_.expect(")");
    return term;
  }

  static Term wire(std::size_t id) { return {Op::Wire, Sort::Flag, static_cast<std::int64_t>(id)}; }

  Term condition() {
    const Token& first = in_.peek();
    const logic::NodeId formula = scope_.resolver.node(in_);
    const Span span = in_.since(first);
    const auto [known, is_new] = scope_.conditions.emplace(
        in_.source()[span], static_cast<automata::WireId>(scope_.network.wires.size()));
    if (is_new) {
      scope_.wires.add_unnamed();
      scope_.network.wires.push_back({"predicate"});
      scope_.add(automata::Drive{known->second, formula}, span);
    }
    return wire(index(known->second));
  }

  /// A length of time can fall between two ticks. `rounds_up` says which of them stands for it.
  Term settle(Draft draft, Sort sort, bool rounds_up = false) {
    if (draft.sort.value_or(sort) != sort) {
      fail(draft.span,
           fmt::format("expected a {}, but this is a {}", words::kSorts.at(index(sort)),
                       words::kSorts.at(index(*draft.sort))),
           draft.form == Draft::Form::Length ? "outside a {condition}, a const is a time" : "");
    }
    if (draft.form == Draft::Form::Made) return std::move(draft.term);
    if (draft.form == Draft::Form::Compound) return settle_parts(std::move(draft), sort);
    const std::string_view text = in_.source()[draft.span];
    if (sort == Sort::Time && text != "0") {
      using Length = Resolver::Kind;
      return rounds_up ? automata::lower(scope_.resolver.length(draft.span, Length::AtLeast))
                       : automata::upper(scope_.resolver.length(draft.span, Length::AtMost));
    }
    if (sort == Sort::Flag) fail(draft.span, "expected a flag, but this is a number");
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
      fail(draft.span, "expected a whole number that fits 64 bits");
    }
    return automata::constant(sort, value);
  }

  Term settle_parts(Draft draft, Sort sort) {
    const Op op = draft.term.op;
    std::vector<Draft>& parts = draft.parts;
    const bool compares = op == Op::Equal || op == Op::Less || op == Op::LessEqual;
    const Sort inner = compares ? either_sort(parts[0], parts[1]).value_or(Sort::Count) : sort;
    Term term{op, sort};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool rounds_up = (op == Op::Less && i == 1) || (op == Op::LessEqual && i == 0);
      const bool chooses = op == Op::Select && i == 0;
      term.operands.push_back(settle(std::move(parts[i]), chooses ? Sort::Flag : inner, rounds_up));
    }
    return term;
  }

  Scope& scope_;
  Cursor& in_;
  int depth_ = 0;
};

}  // namespace

Term read_term(Scope& scope, Sort sort) { return TermReader(scope).read(sort); }
Term read_place(Scope& scope) { return TermReader(scope).place(); }

}  // namespace vigil::text
