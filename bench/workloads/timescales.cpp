#include "workloads/timescales.h"

#include <fmt/format.h>

#include <initializer_list>
#include <utility>

#include "workloads/dice.h"

namespace vigil::bench::timescales {
namespace {

constexpr Row kP = bit_of('p');
constexpr Row kQ = bit_of('q');
constexpr Row kR = bit_of('r');
constexpr Row kS = bit_of('s');

}  // namespace

/// Writes rows, for the bounds `a` and `b`.
class Pen {
 public:
  explicit Pen(Bounds bounds) : a(bounds.lower), b(bounds.upper) {}

  Pen& put(Row row, std::int64_t times = 1) {
    rows.insert(rows.end(), times, row);
    return *this;
  }
  Pen& quiet(std::int64_t times = 1) { return put(0, times); }
  Pen& toss(std::int64_t times = 1) {
    for (std::int64_t i = 0; i < times; ++i) put(dice.one_in(2) ? kP : 0);
    return *this;
  }

  std::int64_t a;
  std::int64_t b;
  Dice dice;
  std::vector<Row> rows;
};

namespace {

Pen& respond(Pen& pen) { return pen.put(kP).quiet(pen.dice.between(pen.a, pen.b - 1)).put(kS); }

void recur(Pen& pen) {
  if (pen.rows.empty()) pen.put(kP);
  pen.quiet(pen.dice.between(0, pen.b - 1)).put(kP);
}

void recur_between(Pen& pen) {
  std::int64_t gap = 0;
  pen.put(kQ);
  for (std::int64_t times = pen.dice.between(1, 7); times > 0; --times) {
    gap = pen.dice.between(0, pen.b - 1);
    pen.quiet(gap).put(kP);
  }
  pen.quiet(gap).put(kR).quiet(gap);
}

void respond_between(Pen& pen) {
  pen.put(kQ).quiet();
  for (std::int64_t times = pen.dice.between(1, 7); times > 0; --times) respond(pen).quiet();
  pen.put(kR);
}

/// {2} is the trigger of a scope from q to r, and {3} a response as seen from its end.
constexpr std::array<Property, 10> kProperties{{
    {"AbsentAQ", "qp", "once[0, {1}] q -> (not p since q)", "q -> always[0, {1}] not p",
     [](Pen& pen) { pen.put(kQ).quiet(pen.b).toss(pen.b); },
     [](Pen& pen) { pen.put(kQ).quiet(pen.b - 1).put(kP); }},
    {"AbsentBR", "pr", "r -> historically[0, {1}] not p", "eventually[0, {1}] r -> (not p until r)",
     [](Pen& pen) { pen.toss(pen.b).quiet(pen.b).put(kR); },
     [](Pen& pen) { pen.put(kP).quiet(pen.b - 1).put(kR); }},
    {"AbsentBQR", "qpr", "{2} -> (not p since[{0}, {1}] q)", "{2} -> (not p until[{0}, {1}] r)",
     [](Pen& pen) { pen.put(kQ).quiet(pen.dice.between(pen.a, pen.b - 1)).put(kR).toss(); },
     [](Pen& pen) { pen.put(kQ).quiet(pen.b - 1).put(kP).put(kR); }},
    {"AlwaysAQ", "qp", "once[0, {1}] q -> (p since q)", "q -> always[0, {1}] p",
     [](Pen& pen) { pen.put(kQ | kP).put(kP, pen.b).toss(pen.b); },
     [](Pen& pen) { pen.put(kQ).put(kP, pen.b - 1).quiet(); }},
    {"AlwaysBR", "pr", "r -> historically[0, {1}] p", "eventually[0, {1}] r -> (p until r)",
     [](Pen& pen) { pen.toss(pen.b).put(kP, pen.b).put(kP | kR); },
     [](Pen& pen) { pen.quiet().put(kP, pen.b - 1).put(kP | kR); }},
    {"AlwaysBQR", "qpr", "{2} -> (p since[{0}, {1}] q)", "{2} -> (p until[{0}, {1}] r)",
     [](Pen& pen) {
       pen.put(kQ | kP).put(kP, pen.dice.between(pen.a, pen.b - 1)).put(kP | kR).quiet();
     },
     [](Pen& pen) { pen.put(kQ | kP).put(kP, pen.b + 1).put(kP | kR); }},
    {"RecurGLB", "p", "once[0, {1}] p", "eventually[0, {1}] p", recur,
     [](Pen& pen) { pen.quiet(pen.b + 1); }},
    {"RecurBQR", "qpr", "{2} -> (once[0, {1}] (p or q) since q)",
     "{2} -> (eventually[0, {1}] (p or r) until r)", recur_between,
     [](Pen& pen) { pen.put(kQ).quiet(pen.b + 1).put(kR); }},
    {"RespondGLB", "ps", "{3}", "p -> eventually[{0}, {1}] s", [](Pen& pen) { respond(pen); },
     [](Pen& pen) { pen.put(kP).quiet(pen.b); }},
    {"RespondBQR", "qpsr", "{2} -> ({3} since q)",
     "{2} -> ((p -> (not r until[{0}, {1}] (s and not r))) until r)", respond_between,
     [](Pen& pen) { pen.put(kQ).put(kP).quiet(pen.b + 1).put(kR); }},
}};

std::string rest_of_line(std::string_view signals, Row row, Text text) {
  std::string rest;
  for (const char signal : signals) {
    const bool holds = (row & bit_of(signal)) != 0;
    if (text == Text::Csv) rest += holds ? ",True" : ",False";
    if (text == Text::JsonLines) rest += fmt::format(", \"{}\": {}", signal, holds);
    if (text == Text::Hydra && holds) rest += {' ', signal};
  }
  return rest + (text == Text::JsonLines ? "}\n" : "\n");
}

}  // namespace

std::span<const Property> properties() { return kProperties; }

std::string formula_of(const Property& property, Tense tense, Bounds bounds) {
  const bool is_past = tense == Tense::Past;
  const char* scope = is_past ? "(r and not q and once q)" : "(q and not r and eventually r)";
  const std::string response = fmt::format(
      "((s -> once[{0}, {1}] p) and not (not s since[{1}, inf) p))", bounds.lower, bounds.upper);
  const std::string body = fmt::format(fmt::runtime(is_past ? property.past : property.future),
                                       bounds.lower, bounds.upper, scope, response);
  return "always (" + body + ")";
}

std::vector<Row> rows_of(const Property& property, Bounds bounds, std::int64_t rows, End end) {
  Pen pen(bounds);
  while (std::ssize(pen.rows) < rows) property.period(pen);
  if (end == End::Failing) property.failure(pen);
  return std::move(pen.rows);
}

void spell(std::string_view signals, std::span<const Row> rows, Text text,
           const std::function<void(std::string_view)>& take) {
  // All that lies between one row's time and the next's, for each row that there can be.
  const std::string_view start = text == Text::Csv ? "" : text == Text::Hydra ? "@" : "{\"time\": ";
  std::array<std::string, 16> rests;
  for (std::size_t row = 0; row < rests.size(); ++row) {
    rests[row] = rest_of_line(signals, static_cast<Row>(row), text).append(start);
  }

  std::string piece(start);
  if (text == Text::Csv) {
    piece = "time";
    for (const char signal : signals) piece += {',', signal};
    piece += '\n';
  }
  for (std::size_t time = 0; time < rows.size(); ++time) {
    if (piece.size() > 60'000) {
      take(piece);
      piece.clear();
    }
    const fmt::format_int digits(time);
    piece.append(digits.data(), digits.size()).append(rests[rows[time]]);
  }
  take(std::string_view(piece).substr(0, piece.size() - start.size()));
}

std::string as_csv(const Property& property, std::span<const Row> rows) {
  std::string text;
  spell(property.signals, rows, Text::Csv, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace vigil::bench::timescales
