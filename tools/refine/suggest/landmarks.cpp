#include "vigil/refine/suggest/landmarks.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "vigil/refine/search/tape.h"
#include "vigil/refine/suggest/phrase.h"
#include "vigil/syntax/features.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::refine {
namespace {

using syntax::Expr;

constexpr std::size_t kMostLandmarks = 12;

/// A condition with no connective or temporal operator outermost.
struct Atom {
  std::string text;
  /// The fields that it reads; or, if it tests for one text, just that text in quotes.
  std::set<std::string> topics;
  bool tests_text = false;
};

class AtomFinder {
 public:
  explicit AtomFinder(const Written& written) : file_(written.file) {
    for (const syntax::Definition& let : file_.lets) lets_.emplace(let.name.text, &let);
    for (const std::string& name : written.constants()) constants_.insert(trace::fold_name(name));
    for (const syntax::Definition& constant : file_.constants) {
      constants_.insert(trace::fold_name(constant.name.text));
    }
  }

  std::vector<Atom> atoms_of(const syntax::Property& property) {
    std::vector<Atom> atoms;
    const auto add = [&](const std::optional<Expr>& condition) {
      if (condition) split(*condition, atoms);
    };
    if (const auto* formula = std::get_if<Expr>(&property.body)) split(*formula, atoms);
    const auto* sentence = std::get_if<syntax::Sentence>(&property.body);
    if (sentence == nullptr) return atoms;
    add(sentence->scope.opens);
    add(sentence->scope.closes);
    for (const auto* chain : {sentence->cause ? &*sentence->cause : nullptr, &sentence->subject}) {
      if (chain == nullptr) continue;
      split(chain->first, atoms);
      for (const syntax::Link& link : chain->links) split(link.event, atoms);
    }
    add(sentence->without);
    return atoms;
  }

 private:
  void split(const Expr& written, std::vector<Atom>& atoms) {
    const Expr& expr = ungrouped(written);
    if (expr.kind >= Expr::Kind::Not) {
      for (const Expr& operand : expr.operands) split(operand, atoms);
    } else if (expr.kind != Expr::Kind::Boolean) {
      Atom atom{syntax::one_line(file_, expr.span), {}};
      const Expr& meant = unfolded(expr);
      const Expr& last = meant.kind == Expr::Kind::Equal ? unfolded(meant.operands[1]) : meant;
      atom.tests_text = last.kind == Expr::Kind::String;
      std::set<const Expr*> entered;
      gather(atom.tests_text ? last : meant, atom.topics, entered);
      atoms.push_back(std::move(atom));
    }
  }

  [[nodiscard]] const Expr* let_named(const Expr& expr) const {
    if (expr.kind != Expr::Kind::Name) return nullptr;
    const Expr* found = nullptr;
    for (auto [at, end] = lets_.equal_range(expr.text); at != end; ++at) {
      const syntax::Definition& let = *at->second;
      if (!syntax::lies_within(expr.span, syntax::reach_of(file_, let.name.span))) continue;
      if (found == nullptr || syntax::feature_at(file_, let.name.span) != nullptr)
        found = &let.value;
    }
    return found;
  }

  [[nodiscard]] const Expr& unfolded(const Expr& written) const {
    const Expr* let = let_named(ungrouped(written));
    return let != nullptr ? unfolded(*let) : ungrouped(written);
  }

  void gather(const Expr& expr, std::set<std::string>& topics, std::set<const Expr*>& entered) {
    if (const Expr* let = let_named(expr)) {
      if (entered.insert(let).second) gather(*let, topics, entered);
    } else if (expr.kind == Expr::Kind::Name && !constants_.contains(trace::fold_name(expr.text))) {
      topics.insert(trace::fold_name(expr.text));
    } else if (expr.kind == Expr::Kind::String) {
      topics.insert('"' + expr.text);
    }
    for (const Expr& operand : expr.operands) gather(operand, topics, entered);
  }

  const syntax::File& file_;
  std::multimap<std::string, const syntax::Definition*> lets_;
  std::set<std::string> constants_;
};

/// Those of a text field in the first rows of each trace, unless they are many.
std::vector<std::string> texts_in(const Corpus& corpus, std::size_t field) {
  constexpr RowNumber kRowsSeen = 200'000;
  std::vector<std::string> texts;
  RowNumber seen = 0;
  for (std::size_t trace = 0; trace < corpus.size(); ++trace) {
    for (RowNumber row = 0; row < corpus.rows(trace) && seen < kRowsSeen; ++row, ++seen) {
      const Value value = corpus[trace].value(field, row);
      if (value.tag != Tag::Text || std::ranges::count(texts, value.text()) > 0) continue;
      if (texts.size() == 2 * kMostLandmarks) return {};
      texts.emplace_back(value.text());
    }
  }
  return texts;
}

std::vector<Atom> atoms_in_data(const Corpus& corpus) {
  std::vector<Atom> atoms;
  const std::vector<trace::FieldRequest>& fields = corpus.schema().fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].type != trace::FieldType::Text || fields[i].any_as_text) continue;
    // Only the field of events has a stand-in.
    const std::string test =
        fields[i].fallback.empty() ? trace::as_written(fields[i].name) + " = " : "";
    for (const std::string& text : texts_in(corpus, i)) {
      // Such a text can stand between quotes as it is.
      if (text != trace::printable(text) || text.find_first_of("\"\\") != std::string::npos)
        continue;
      atoms.push_back({fmt::format("{}\"{}\"", test, text), {'"' + text}, true});
    }
  }
  return atoms;
}

void add_landmark(std::vector<std::string>& list, const std::string& condition) {
  if (list.size() < kMostLandmarks && std::ranges::count(list, condition) == 0) {
    list.push_back(condition);
  }
}

}  // namespace

Landmarks landmarks_for(const Written& written, std::size_t property, const Corpus& corpus) {
  AtomFinder finder(written);
  const std::vector<Atom> own = finder.atoms_of(written.file.properties[property]);
  std::set<std::string> topics;
  for (const Atom& atom : own) topics.insert(atom.topics.begin(), atom.topics.end());

  std::vector<Atom> others;
  for (const syntax::Property& other : written.file.properties) {
    // The words of another feature may mean something else here.
    if (!syntax::lies_within(written.file.properties[property].span,
                             syntax::reach_of(written.file, other.span))) {
      continue;
    }
    std::ranges::move(finder.atoms_of(other), std::back_inserter(others));
  }
  std::ranges::move(atoms_in_data(corpus), std::back_inserter(others));
  std::erase_if(others, [&](const Atom& atom) {
    return std::ranges::any_of(atom.topics, [&](const auto& one) { return topics.contains(one); });
  });

  Landmarks landmarks;
  // An invariant may hold from the first row on which it does.
  if (const auto phrase = phrase_of(written.file.properties[property], written.file)) {
    if (phrase->pattern == Phrase::Pattern::Always) landmarks.opens = {phrase->subject};
    if (phrase->pattern == Phrase::Pattern::Never) landmarks.opens = {opposite_of(phrase->subject)};
  }
  for (const bool negated : {false, true}) {
    for (const Atom& atom : others) {
      if (negated && atom.tests_text) continue;
      add_landmark(landmarks.opens, negated ? opposite_of(atom.text) : atom.text);
      add_landmark(landmarks.closes, negated ? opposite_of(atom.text) : atom.text);
    }
  }
  return landmarks;
}

}  // namespace vigil::refine
