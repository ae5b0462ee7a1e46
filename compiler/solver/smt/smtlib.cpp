#include "vigil/solver/smt/smtlib.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <iterator>

#include "vigil/trace/utf8.h"

namespace vigil::solver {
namespace {

void write_string_literal(std::string& out, std::string_view text) {
  constexpr std::int32_t kLastInSmtLib = 0x2FFFF;
  out += '"';
  while (!text.empty()) {
    const trace::CodePoint point = trace::first_code_point(text);
    const std::int32_t value = point.valid ? std::min(point.value, kLastInSmtLib) : 0xFFFD;
    if (value >= ' ' && value <= '~' && value != '"' && value != '\\') {
      out += static_cast<char>(value);
    } else {
      fmt::format_to(std::back_inserter(out), "\\u{{{:x}}}", value);
    }
    text.remove_prefix(point.size);
  }
  out += '"';
}

std::string numeral_of(Rational number, Sort sort) {
  if (number.numerator < 0) {
    return fmt::format("(- {})", numeral_of({-number.numerator, number.denominator}, sort));
  }
  if (!number.is_whole()) return fmt::format("(/ {}.0 {}.0)", number.numerator, number.denominator);
  return fmt::format("{}{}", number.numerator, sort == Sort::Real ? ".0" : "");
}

std::string_view smtlib_symbol(Term term) {
  using Op = TermNode::Op;
  switch (term->op) {
    case Op::Not: return "not";
    case Op::And: return "and";
    case Op::Or: return "or";
    case Op::Ite: return "ite";
    case Op::Equal: return "=";
    case Op::AtMost: return term->operands[0].sort() == Sort::String ? "str.<=" : "<=";
    case Op::Add: return "+";
    case Op::Multiply: return "*";
    case Op::Divide: return "/";
    case Op::Floor: return "to_int";
    case Op::ToReal: return "to_real";
    case Op::Length: return "str.len";
    case Op::Contains: return "str.contains";
    case Op::StartsWith: return "str.prefixof";
    case Op::EndsWith: return "str.suffixof";
    case Op::IsPlain: return "str.in_re";
    case Op::Constant:
    case Op::Variable: break;
  }
  return {};
}

class ValueReader {
 public:
  explicit ValueReader(std::string_view text) : rest_(text) {}

  void expect(std::string_view wanted) {
    if (token() != wanted) throw Error("cannot read the model that Z3 gave");
  }

  std::string_view token() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
    if (rest_.empty()) throw Error("the model that Z3 gave is cut short");
    const std::size_t size = std::max<std::size_t>(rest_.find_first_of("() \n\""), 1);
    const std::string_view word = rest_.substr(0, size);
    rest_.remove_prefix(word.size());
    return word;
  }

  Model::Scalar scalar() {
    const std::string_view first = token();
    if (first == "\"") return {{}, string()};
    if (first == "true" || first == "false") return {{first == "true" ? 1 : 0}};
    if (first != "(") return {decimal(first)};
    const std::string_view head = token();
    if (head != "-" && head != "/") {
      met_irrational = true;
      for (int depth = 1; depth > 0;) {
        const std::string_view word = token();
        depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
      }
      return {};
    }
    const Rational a = scalar().number;
    Rational result{-a.numerator, a.denominator};
    if (head == "/") {
      const Rational b = scalar().number;
      result = quotient(a, b).value_or(Rational{});
    }
    expect(")");
    return {result};
  }

  bool met_irrational = false;

 private:
  static Rational decimal(std::string_view word) {
    constexpr std::size_t kMostDigits = 36;
    if (word.ends_with(".0")) word.remove_suffix(2);
    if (word.size() > kMostDigits || word.find_first_not_of("0123456789") != std::string::npos) {
      double near = 0;
      std::from_chars(word.begin(), word.end(), near);
      return rounded(near);
    }
    Rational whole;
    for (const char digit : word) whole.numerator = whole.numerator * 10 + (digit - '0');
    return whole;
  }

  std::string string() {
    std::string text;
    while (!rest_.empty()) {
      std::size_t used = 1;
      if (rest_.starts_with("\\u{") && rest_.find('}') != std::string_view::npos) {
        used = rest_.find('}') + 1;
        std::int32_t value = 0;
        std::from_chars(rest_.data() + 3, rest_.data() + used, value, 16);
        std::array<char, 4> bytes{};
        text.append(bytes.data(), trace::put_code_point(value, bytes.data()));
      } else if (rest_.starts_with("\"\"")) {
        text += '"';
        used = 2;
      } else if (rest_.front() == '"') {
        rest_.remove_prefix(1);
        break;
      } else {
        text += rest_.front();
      }
      rest_.remove_prefix(used);
    }
    return text;
  }

  std::string_view rest_;
};

}  // namespace

void write_name(std::string& out, Term term) {
  if (!term.is_constant()) {
    fmt::format_to(std::back_inserter(out), "t{}", term.id());
  } else if (term.sort() == Sort::Bool) {
    out += term.is_true() ? "true" : "false";
  } else if (term.sort() == Sort::String) {
    write_string_literal(out, term->text);
  } else {
    out += numeral_of(term->number, term.sort());
  }
}

void write_declaration(std::string& out, Term variable) {
  constexpr std::array kSorts{"Bool", "Int", "Real", "String"};
  fmt::format_to(std::back_inserter(out), "(declare-const t{} {})\n", variable.id(),
                 kSorts[static_cast<std::size_t>(variable.sort())]);
}

void write_binding(std::string& out, Term term) {
  using Op = TermNode::Op;
  fmt::format_to(std::back_inserter(out), "(let((t{}({}", term.id(), smtlib_symbol(term));
  const bool part_first = term->op == Op::StartsWith || term->op == Op::EndsWith;
  for (std::size_t i = 0; i < term->operands.size(); ++i) {
    out += ' ';
    write_name(out, term->operands[part_first ? 1 - i : i]);
  }
  if (term->op == Op::IsPlain) out += R"((re.* (re.range "a" "z")))";
  out += ")))";
}

bool read_values(std::string_view reply, std::span<const Term> variables, Model& model) {
  ValueReader reader(reply);
  reader.expect("(");
  for (const Term variable : variables) {
    reader.expect("(");
    reader.token();
    model.set(variable, reader.scalar());
    reader.expect(")");
  }
  return !reader.met_irrational;
}

}  // namespace vigil::solver
