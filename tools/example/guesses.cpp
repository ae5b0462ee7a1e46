#include "vigil/example/guesses.h"

#include <cctype>
#include <cstdlib>
#include <random>
#include <string>

namespace vigil::example {
namespace {

struct GuessPool {
  std::vector<double> numbers;
  std::vector<std::string> texts;
};

void add_literals_of(const std::string& python, GuessPool& pool) {
  const auto is_of_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (std::size_t at = 0; at < python.size();) {
    const char first = python[at];
    if (first == '"' || first == '\'') {
      const std::size_t end = std::min(python.find(first, at + 1), python.size());
      pool.texts.push_back(python.substr(at + 1, end - at - 1));
      at = end + 1;
    } else if (first >= '0' && first <= '9') {
      char* end = nullptr;
      const double number = std::strtod(&python[at], &end);
      pool.numbers.insert(pool.numbers.end(), {number + 1, number - 1, number, 2 * number});
      at = static_cast<std::size_t>(end - python.data());
    } else {
      do ++at;
      while (is_of_name(first) && at < python.size() && is_of_name(python[at]));
    }
  }
}

void add_guesses(const solver::Symbolic& value, const GuessPool& pool, solver::Terms& terms,
                 const std::function<std::size_t()>& draw, std::vector<solver::Term>& guesses) {
  const std::size_t drawn = draw();
  if (!pool.texts.empty() && value.text.sort() == solver::Sort::String && drawn % 3 != 2) {
    guesses.push_back(value.is_text &&
                      equal(value.text, terms.text(pool.texts[drawn / 3 % pool.texts.size()])));
  }
  if (const auto number = solver::Rational::spelling(pool.numbers[drawn % pool.numbers.size()])) {
    guesses.push_back(value.is_number && equal(value.number, terms.number(*number)));
  }
  guesses.push_back(value.is_bool && (drawn % 2 == 0 ? value.truth : !value.truth));
  for (const solver::Symbolic& item : value.items) add_guesses(item, pool, terms, draw, guesses);
  for (const solver::Symbolic& part : value.members) add_guesses(part, pool, terms, draw, guesses);
}

}  // namespace

std::vector<solver::Term> guesses_for(solver::SymbolicTrace& trace, std::size_t attempt) {
  const logic::Spec& spec = trace.spec();
  if (spec.functions.empty()) return {};
  GuessPool pool;
  for (const logic::Function& function : spec.functions) add_literals_of(function.python, pool);
  pool.numbers.insert(pool.numbers.end(), {1, 100, -1, 10, 2, 1000, -100, 0.5, 0, 50});

  // On even attempts all cells get one value, going through the pool; on odd ones each its own.
  std::minstd_rand dice(attempt * 1000 + trace.rows());
  const auto draw = [&]() -> std::size_t { return attempt % 2 == 0 ? attempt / 2 - 1 : dice(); };
  std::vector<solver::Term> guesses;
  for (std::size_t row = 0; row < trace.rows(); ++row) {
    for (std::size_t field = 0; field < spec.fields.size(); ++field) {
      add_guesses(trace.cell(logic::FieldId(field), row), pool, trace.terms(), draw, guesses);
    }
  }
  return guesses;
}

std::vector<solver::Term> values_as_in(solver::SymbolicTrace& trace, const solver::Model& model) {
  std::vector<solver::Term> same;
  for (std::size_t row = 0; row < trace.rows(); ++row) {
    for (std::size_t field = 0; field < trace.spec().fields.size(); ++field) {
      same.push_back(trace.is_as_in(model, logic::FieldId(field), row));
    }
  }
  return same;
}

}  // namespace vigil::example
