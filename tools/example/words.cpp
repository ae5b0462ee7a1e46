// An answer as people and as programs read it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "vigil/example/example.h"
#include "vigil/example/uncallable.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"
#include "vigil/view/json_writer.h"

namespace vigil::example {
namespace {

std::string rows_in_words(std::size_t rows) {
  return report::counted(static_cast<std::int64_t>(rows), "row");
}

/// `satisfies Acked`, `violates any of the 3 properties`
std::string deed_of(const Answer& answer) {
  const std::size_t count = answer.properties.size();
  if (count == 1) return (answer.violating ? "violates " : "satisfies ") + answer.properties[0];
  const char* const others = answer.left_out.empty() ? "" : "other ";
  if (answer.violating) return fmt::format("violates one of the {} {}properties", count, others);
  return count == 2 ? fmt::format("satisfies both {}properties", others)
                    : fmt::format("satisfies all {} {}properties", count, others);
}

std::string shortfall_words(const Answer& answer, const Shortfall& shortfall) {
  const std::string none = answer.examples.empty() ? "no trace" : "no other kind of trace";
  const std::string bounded =
      fmt::format("{} of up to {} {}", none, rows_in_words(shortfall.rows), deed_of(answer));
  const std::string so_far = shortfall.rows > 0 ? "; " + bounded : "";
  switch (shortfall.kind) {
    case Shortfall::Kind::Proved: return "proved: no trace of any length " + deed_of(answer);
    case Shortfall::Kind::Bounded: return bounded + "; a longer one may (see --max-rows)";
    case Shortfall::Kind::Timeout: return "timed out (see --timeout)" + so_far;
    case Shortfall::Kind::Undecided: break;
  }
  if (shortfall.refused == 0) return "undecided: Z3 gave up" + so_far;
  return fmt::format("undecided: the solver offered {}, and the monitor confirmed none{}",
                     report::counted(static_cast<std::int64_t>(shortfall.refused), "trace"),
                     so_far);
}

std::string lack_words(const Example& example) {
  constexpr std::size_t kMostNamed = 8;
  const std::span named(example.lacks.data(), std::min(example.lacks.size(), kMostNamed));
  const bool is_sure = example.rows_tried >= example.specimen.rows.size();
  std::string words =
      fmt::format("it {} {}", is_sure ? "lacks" : "may lack", fmt::join(named, "; "));
  if (const std::size_t rest = example.lacks.size() - named.size(); rest > 0) {
    words += fmt::format("; and {} more, which --format json lists", rest);
  }
  if (!is_sure) return words + ". The search for more was cut short";
  return fmt::format("{}. No trace of up to {} shows {} as well", words,
                     rows_in_words(example.rows_tried), named.size() == 1 ? "that" : "any of that");
}

std::vector<std::string> all_printable(std::vector<std::string> lines) {
  for (std::string& line : lines) line = trace::printable(line);
  return lines;
}

void write_example(view::JsonWriter& json, const Example& example) {
  json.open('{').key("rows").integer(static_cast<std::int64_t>(example.specimen.rows.size()));
  json.key("shortest").raw(example.is_shortest ? "true" : "false");
  json.key("lacks").texts(example.lacks);
  json.key("violated").list(example.failures, [&](const Failure& failure) {
    json.open('{').key("name").text(failure.property);
    json.key("row").raw(failure.row ? std::to_string(*failure.row) : "null");
    json.key("explanation").text(fmt::format("{}", fmt::join(failure.explanation, " "))).close('}');
  });
  json.key("trace").open('[');
  for (std::string_view rest = example.specimen.json_lines; !rest.empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
    json.raw(rest.substr(0, rest[end] == '\n' ? end : end + 1));
    rest.remove_prefix(end + 1);
  }
  json.close(']').close('}');
}

}  // namespace

std::vector<std::string> notes_on(const Answer& answer, const Example& example) {
  const bool is_first = &example == &answer.examples.front();
  const std::string rank = !example.is_shortest ? "a shorter one may exist"
                           : !is_first          ? "a shortest that differs from those before"
                           : example.lacks.empty()
                               ? "a shortest in which each trigger and scope occurs"
                               : "a shortest that shows as much";
  std::vector<std::string> notes{
      fmt::format("this trace of {} {}; {}{}", rows_in_words(example.specimen.rows.size()),
                  deed_of(answer), example.is_shortest ? "it is " : "", rank)};
  if (!example.lacks.empty()) {
    notes.push_back(lack_words(example));
  }
  for (const Failure& failure : example.failures) {
    std::string note = failure.property + " is " + failure.verdict;
    if (failure.row) {
      note += fmt::format("; line {}: {}", *failure.row + 1, fmt::join(failure.explanation, " "));
    }
    notes.push_back(note);
  }
  if (answer.violating && answer.has_deadlines && answer.examples.size() == 1 &&
      !answer.shortfall && std::ranges::all_of(example.failures, &Failure::is_for_want_of_rows)) {
    notes.emplace_back("it ends before time runs out; for one that goes on, try --count 2");
  }
  if (is_first && !example.specimen.flags.empty()) {
    notes.push_back("to check it, pass " + example.specimen.flags);
  }
  return all_printable(std::move(notes));
}

std::vector<std::string> notes_on(const Answer& answer) {
  std::vector<std::string> notes;
  if (answer.shortfall) {
    notes.push_back(shortfall_words(answer, *answer.shortfall));
    if (!answer.shortfall->fault.empty()) {
      notes.push_back("one was refused with: " + answer.shortfall->fault);
    }
  }
  if (!answer.left_out.empty()) notes.push_back("left out: " + uncallable_words(answer.left_out));
  if (!answer.unknowns.empty()) {
    notes.push_back(fmt::format("unknown to the solver{}: {}",
                                answer.examples.empty() ? "" : ", but run by the monitor",
                                fmt::join(answer.unknowns, "; ")));
  }
  if (!answer.assumptions.empty()) {
    notes.push_back(fmt::format("the search assumes that {}", fmt::join(answer.assumptions, "; ")));
  }
  return all_printable(std::move(notes));
}

std::string as_json(const Answer& answer) {
  constexpr std::array kKinds{"proved", "bounded", "timeout", "undecided"};
  view::JsonWriter json;
  json.open('{').key("version").integer(1);
  json.key("goal").text(answer.violating ? "violating" : "satisfying");
  json.key("properties").texts(answer.properties).key("left_out").texts(answer.left_out);
  json.key("examples").list(answer.examples, [&](const Example& one) { write_example(json, one); });
  json.key("none");
  if (const std::optional<Shortfall>& shortfall = answer.shortfall) {
    json.open('{').key("certainty").text(kKinds.at(static_cast<std::size_t>(shortfall->kind)));
    const bool is_proved = shortfall->kind == Shortfall::Kind::Proved;
    json.key("rows").raw(is_proved ? "null" : std::to_string(shortfall->rows)).close('}');
  } else {
    json.raw("null");
  }
  json.key("unknowns").texts(answer.unknowns).key("assumptions").texts(answer.assumptions);
  json.close('}');
  return std::move(json).take() + "\n";
}

}  // namespace vigil::example
