#include <array>
#include <deque>

#include "solver/values_support.h"
#include "support/random_numbers.h"
#include "support/seeds.h"
#include "vigil/reference/expressions.h"
#include "vigil/solver/values/symbolic_trace.h"
#include "vigil/solver/values/unknowns.h"

namespace vigil::solver {
namespace {

/// Numbers stay at small multiples of a quarter, on which doubles are exact.
class ConditionWriter {
 public:
  explicit ConditionWriter(std::uint64_t seed) : random_(seed) {}

  /// In a form, C is a condition, N a number, T a text, L a list and R a relation.
  std::string expand(std::string_view form, int depth) {
    std::string text;
    for (const char c : form) {
      const char* inner = form_of(c, depth > 0 && !random_.one_in(4));
      text += inner == nullptr ? std::string(1, c) : expand(inner, depth - 1);
    }
    return text;
  }

 private:
  const char* form_of(char kind, bool nests) {
    switch (kind) {
      case 'R': return random_.pick({"==", "!=", "<", "<=", ">", ">="});
      case 'L': return random_.pick({"u", "v"});
      case 'C':
        if (!nests) {
          return random_.pick({"p", "has(x)", "has(s)", "a == b", "a != b", "u == v", "u != v",
                               "e == 'a'", "e != f", "f in ['ab', 'NA']", "p == q", "s R t"});
        }
        return random_.pick({"N + 0 R N", "N + 0 R N", "N + 0 R N", "x in [N, 1]", "i in L",
                             "T == s", "T != t", "contains(s, T)", "starts_with(T, t)",
                             "ends_with(s, T)", "L == [N, N]", "matches(s, '^a+b')", "not (C)",
                             "(C) and (C)", "(C) or (C)", "(C) <-> (C)"});
      case 'N':
        if (!nests) return random_.pick({"x", "y", "i", "j", "1", "2", "0.5", "-3"});
        return random_.pick(
            {"(N + N)",   "(N - N)",   "(N * N)",   "(N / 2)",        "(x / (i % 2))",    "(N % j)",
             "(N % 0.5)", "abs(N)",    "min(N, N)", "max(N, N)",      "floor(N)",         "ceil(N)",
             "(-N)",      "pow(N, 2)", "pow(2, i)", "pow(i % 3, -1)", "sqrt(x * abs(x))", "len(s)",
             "len(L)",    "L[1]",      "L[i]",      "floor(norm(L))", "floor(dist(u, v))"});
      case 'T':
        return nests ? random_.pick({"lower(s)", "extract(t, 'a(b)')", "s", "t"})
                     : random_.pick({"s", "t", "'a'", "'ab'", "''", "'é'"});
      default: return nullptr;
    }
  }

  testing::Random random_;
};

Value random_cell(testing::Random& random, trace::FieldType type,
                  std::deque<std::vector<Value>>& lists) {
  using trace::FieldType;
  if (random.one_in(6)) return {};
  if (type == FieldType::Any) {
    type = random.pick({FieldType::Bool, FieldType::Int, FieldType::Text});
  }
  if (type == FieldType::Bool) return random.one_in(2);
  if (type == FieldType::Int) return random.between(-2, 3);
  if (type == FieldType::Text) {
    return std::string_view(random.pick({"", "a", "ab", "b", "Ab", "é", "NA", "aab"}));
  }
  if (type != FieldType::List) return static_cast<double>(random.between(-8, 8)) / 4;
  std::vector<Value>& items = lists.emplace_back(random.between(0, 3));
  for (Value& item : items) item = random_cell(random, FieldType::Int, lists);
  return Value::list(items.data(), items.size());
}

}  // namespace

TEST_CASE("with its fields pinned, a condition has the truth that the reference gives it") {
  int decided = 0;
  int asked = 0;
  Terms terms;
  Session session(terms);
  for (std::uint64_t seed = 0; seed < testing::seeds(150); ++seed) {
    const std::string text =
        "field i: int; field j: i8; field x: float; field p: bool; field s: string;\n"
        "field t: string; field e: string; field f: string;\n"
        "formula F: (" +
        ConditionWriter(seed).expand("C", 3) +
        ");\n"
        "formula Lists: norm(u) + norm(v) > 0;";
    INFO("seed " << seed << "\n" << text);
    const logic::Spec spec = spec_of_values(text);
    const logic::NodeId condition = spec.properties[0].demand.node;
    constexpr std::size_t kRows = 3;
    SymbolicTrace symbolic(terms, spec, kRows);
    testing::Random random(seed);
    std::deque<std::vector<Value>> lists;
    reference::Trace real{std::vector<Ticks>(kRows), {}};
    for (const logic::Field& field : spec.fields) {
      for (Value& cell : real.columns.emplace_back(kRows)) {
        cell = random_cell(random, field.request.type, lists);
      }
    }
    reference::Expressions reference(spec, real, {}, {});

    for (std::size_t row = 0; row < kRows; ++row) {
      INFO("row " << row);
      session.reset();
      for (std::size_t i = 0; i < spec.fields.size(); ++i) {
        session.require(symbolic.same_key(symbolic.cell(static_cast<logic::FieldId>(i), row),
                                          symbolic_of(terms, real.columns[i][row])));
      }
      const bool expected = reference.at(condition, static_cast<RowNumber>(row)).tag == Tag::True;
      const Term agrees =
          equal(symbolic.alone(spec.graph, condition, row).is_true(), terms.boolean(expected));
      constexpr std::uint32_t kEffort = 100'000;
      CHECK(session.check(std::array{agrees}, kEffort) != Outcome::Unsat);
      if (!symbolic.unknowns().empty()) continue;
      const Outcome otherwise = session.check(std::array{!agrees}, kEffort);
      CHECK(otherwise != Outcome::Sat);
      ++asked;
      decided += otherwise == Outcome::Unsat ? 1 : 0;
    }
  }
  CHECK(decided > asked * 9 / 10);
}

}  // namespace vigil::solver
