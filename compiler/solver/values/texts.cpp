#include "vigil/solver/values/texts.h"

#include <algorithm>
#include <cctype>

namespace vigil::solver {

Term Codes::code_of(Terms& terms, const std::string& text) {
  const auto [entry, is_new] = codes_.try_emplace(text, -1 - static_cast<int>(texts_.size()));
  if (is_new) texts_.push_back(text);
  return terms.integer(entry->second);
}

const std::string* Codes::text_of(Int128 code) const {
  if (code >= 0 || -code > std::ssize(texts_)) return nullptr;
  return &texts_[static_cast<std::size_t>(-1 - code)];
}

Term Codes::as_code(Term text) {
  if (text.sort() != Sort::String) return text;
  if (text.is_constant()) return code_of(text.terms(), text->text);
  if (text->op != TermNode::Op::Ite) return {};
  if (const auto found = converted_.find(text.id()); found != converted_.end()) {
    return found->second;
  }
  const Term a = as_code(text->operands[1]);
  const Term b = as_code(text->operands[2]);
  return converted_[text.id()] = a.is_null() || b.is_null() ? Term() : ite(text->operands[0], a, b);
}

bool Codes::reconcile(Term& a, Term& b) {
  if (a.sort() == b.sort()) return true;
  Term& spelled = a.sort() == Sort::String ? a : b;
  const Term code = as_code(spelled);
  if (!code.is_null()) spelled = code;
  return !code.is_null();
}

std::vector<std::string> texts_to_try(const Place& place) {
  constexpr std::size_t kMostTexts = 128;
  constexpr std::size_t kMostPaired = 5;
  constexpr std::size_t kBranches = 4;
  constexpr double kLongest = 5000;
  std::vector<std::string> texts{kOtherText};
  const auto add = [&](const std::string& text) {
    if (texts.size() < kMostTexts && std::ranges::count(texts, text) == 0) texts.push_back(text);
  };

  std::vector<std::string> fillers(place.literals.begin(), place.literals.end());
  for (const double threshold : place.thresholds) {
    for (const Rational near : neighbours_of(threshold)) fillers.push_back(to_string(near));
    fillers.push_back(to_string(Rational::spelling(threshold).value_or(Rational{})));
  }
  for (std::size_t choice = 0; choice < kBranches; ++choice) {
    for (const std::string& pattern : place.patterns) add(guess_match(pattern, choice));
  }
  for (const std::string& literal : place.literals) add(literal);
  // A line of a log often has a phrase that says what happened, and a key or a number to extract.
  for (const std::string& literal :
       place.is_spelled_out ? place.literals : std::set<std::string>()) {
    for (const std::string& pattern : place.patterns) {
      add(guess_match(pattern, 0) + " " + literal);
      add(literal + " " + guess_match(pattern, 0));
      add(guess_match(pattern, 2) + " " + literal);
    }
  }
  const std::size_t pieces = std::min(texts.size(), kMostPaired + 1);
  for (const char* plain : {"a", "b", "c"}) fillers.emplace_back(plain);
  for (const std::string& filler : fillers) {
    add(filler);
    for (const std::string& pattern : place.patterns) add(guess_match(pattern, 0, filler));
  }
  for (const std::string& key : place.patterns) {
    for (const std::string& other : place.patterns) {
      for (std::size_t i = 0; key != other && i < fillers.size(); ++i) {
        if (place.literals.contains(fillers[i]) && place.is_spelled_out) continue;
        add(guess_match(key, 0) + " " + guess_match(other, 0, fillers[i]));
      }
    }
  }
  for (const double length : place.lengths) {
    for (const double near : {length - 1, length, length + 1}) {
      if (near < 0 || near > kLongest) continue;
      const auto size = static_cast<std::size_t>(near);
      add(std::string(size, 'a'));
      for (std::size_t i = 1; i < pieces && texts[i].size() < size; ++i) {
        const std::string padding(size - texts[i].size(), 'a');
        add(texts[i] + padding);
        add(padding + texts[i]);
      }
    }
  }
  for (std::size_t i = 0; place.is_lowered && i < pieces; ++i) {
    std::string capitals = texts[i];
    for (char& c : capitals) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    add(capitals);
  }
  for (std::size_t i = 0; (place.is_spelled_out || !place.patterns.empty()) && i < pieces; ++i) {
    for (std::size_t j = 0; j < pieces; ++j) {
      if (i != j) add(texts[i] + " " + texts[j]);
    }
  }
  return texts;
}

}  // namespace vigil::solver
