#include "vigil/refine/uses.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <span>
#include <utility>

#include "vigil/check/symbols.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/features.h"
#include "vigil/trace/names.h"

namespace vigil::refine {
namespace {

using syntax::Expr;

class NumberFinder {
 public:
  NumberFinder(const syntax::File& file, const std::vector<std::string>& constants)
      : file_(file), constants_(constants), symbols_(file, warnings_) {}

  std::vector<Use> uses;

  void visit(const syntax::Property& property) {
    if (property.per) {
      for (const syntax::Word& key : property.per->keys) name(key, {Role::Operand, key.span, true});
      visit(property.per->until);
      if (property.per->idle) bound(*property.per->idle, property.per->idle->span);
    }
    std::visit([&](const auto& body) { visit(body); }, property.body);
    if (const auto& probability = property.probability) {
      const std::size_t first = uses.size();
      expression(probability->amount, {Role::Probability, probability->amount.span});
      if (probability->percent && uses.size() > first) uses.back().unit = "%";
    }
  }

  void visit(const Expr& condition) {
    expression(condition, {Role::Operand, condition.span, true});
  }

 private:
  using Kind = Expr::Kind;

  /// What a number would be if it stood here.
  struct Place {
    Role role;
    Span context;
    bool is_incidental = false;
  };

  void visit(const std::optional<Expr>& condition) {
    if (condition) visit(*condition);
  }

  void visit(const syntax::Chain& chain) {
    visit(chain.first);
    for (const syntax::Link& link : chain.links) {
      visit(link.event);
      if (link.time) interval(*link.time);
      visit(link.without);
    }
  }

  void visit(const syntax::Sentence& sentence) {
    visit(sentence.scope.opens);
    visit(sentence.scope.closes);
    if (sentence.cause) visit(*sentence.cause);
    visit(sentence.subject);
    if (sentence.most) expression(*sentence.most, {Role::Count, sentence.most->span});
    if (sentence.time) interval(*sentence.time);
    if (sentence.length) bound(*sentence.length, sentence.length->span);
    visit(sentence.without);
    if (sentence.repeated && sentence.cause) {
      repeats_ = sentence.cause->first.span;
      visit(sentence.repeated);
      repeats_.reset();
    }
  }

  void visit(const syntax::Claim& claim) {
    in_claim_ = true;
    const std::size_t outer = variables_.size();
    const bool counts = claim.kind == syntax::Claim::Kind::Occurrence;
    if (claim.operand) expression(*claim.operand, {Role::Count, claim.head, !counts});
    if (claim.may_be_counted) {
      const syntax::Word& count = claim.events[0].members[0].type;
      if (std::ranges::count(constants_, count.text) > 0) name(count, {Role::Count, claim.head});
    }
    if (claim.operand && !counts) variables_.push_back(claim.name.text);
    for (const syntax::Event& event : claim.events) {
      for (const syntax::Event::Member& member : event.members) {
        if (member.name) variables_.push_back(member.name->text);
      }
      visit(event.where);
    }
    if (claim.within) bound(*claim.within, claim.within->span);
    for (const syntax::Claim& part : claim.parts) visit(part);
    variables_.resize(outer);
    if (claim.kind == syntax::Claim::Kind::Reference) refer(claim.name);
  }

  void refer(const syntax::Word& name) {
    const syntax::Feature* owner = syntax::feature_at(file_, name.span);
    std::string title = owner != nullptr ? owner->name.text + "." + name.text : name.text;
    const auto has_title = [&](const syntax::Property& other) {
      return other.name && other.name->text == title;
    };
    if (std::ranges::none_of(file_.properties, has_title)) title = name.text;
    for (const syntax::Property& other : file_.properties) {
      if (has_title(other) && entered_.insert(&other).second) visit(other);
    }
  }

  void interval(const syntax::Interval& written) {
    const auto& [lower, upper, span] = written;
    const bool is_origin = lower && upper && lower->kind == syntax::Bound::Kind::Number &&
                           trace::parse_decimal(lower->text) == trace::Decimal{};
    if (lower && !is_origin) {
      const std::size_t first = uses.size();
      bound(*lower, span);
      if (uses.size() > first && !lower->unit && upper) uses.back().unit = unit_of(*upper);
    }
    if (upper) bound(*upper, span);
  }

  [[nodiscard]] std::string unit_of(const syntax::Bound& written) const {
    std::optional<trace::TimeUnit> unit = written.unit;
    if (!unit && written.kind == syntax::Bound::Kind::Name) {
      const std::optional<check::Symbol> found = find({written.text, written.span});
      if (found && found->kind == check::Symbol::Kind::Constant) {
        unit = ungrouped(file_.constants[found->index].value).unit;
      }
    }
    return unit ? std::string(symbol(*unit)) : "";
  }

  void bound(const syntax::Bound& written, Span context) {
    const std::size_t first = uses.size();
    const Place place{Role::TimeBound, context};
    if (written.kind == syntax::Bound::Kind::Name) name({written.text, written.span}, place);
    if (written.kind == syntax::Bound::Kind::Number) add(written.text, false, written.span, place);
    if (uses.size() > first) give_unit(written.unit);
  }

  void give_unit(std::optional<trace::TimeUnit> unit) {
    if (!unit) return;
    uses.back().unit = symbol(*unit);
    uses.back().has_unit = true;
  }

  void expression(const Expr& expr, Place place) {
    for (const syntax::Interval& written : expr.interval) interval(written);
    switch (expr.kind) {
      case Kind::Number:
        add(expr.text, false, expr.span, place);
        give_unit(expr.unit);
        return;
      case Kind::Name: name({expr.text, expr.span}, place); return;
      case Kind::Python: python(expr); return;
      case Kind::Equal:
      case Kind::NotEqual:
      case Kind::Less:
      case Kind::LessEqual:
      case Kind::Greater:
      case Kind::GreaterEqual: comparison(expr); return;
      case Kind::Group: break;
      case Kind::Negate:
      case Kind::Add:
      case Kind::Subtract:
      case Kind::Multiply:
      case Kind::Divide:
      case Kind::Call: place.role = Role::Operand; break;
      default: place = {Role::Operand, expr.span, true};
    }
    for (const Expr& operand : expr.operands) expression(operand, place);
  }

  void comparison(const Expr& expr) {
    const auto is_time_left = [](const Expr& side) {
      return ungrouped(side).kind == Kind::Call && ungrouped(side).text == "time_left";
    };
    const Role role =
        std::ranges::any_of(expr.operands, is_time_left) ? Role::TimeBound : Role::Threshold;
    const std::size_t first = uses.size();
    for (const Expr& side : expr.operands) expression(side, {role, expr.span});
    const auto is_here = [&](const Use& use, Role wanted) {
      return use.role == wanted && use.context.begin == expr.span.begin &&
             use.context.end == expr.span.end;
    };
    const std::span found = std::span(uses).subspan(first);
    if (std::ranges::none_of(found, [&](const Use& use) { return is_here(use, role); })) return;
    for (Use& use : found) use.is_incidental |= is_here(use, Role::Operand);
  }

  /// Any word of it that spells a const is taken for a use.
  void python(const Expr& expr) {
    std::string word;
    for (const char c : expr.text + " ") {
      if (const auto byte = static_cast<unsigned char>(c);
          std::isalnum(byte) != 0 || c == '_' || byte >= 0x80) {
        word += c;
      } else if (!word.empty()) {
        name({std::exchange(word, {}), expr.span}, {Role::Operand, expr.span, true});
      }
    }
  }

  [[nodiscard]] std::optional<check::Symbol> find(const syntax::Word& word) const {
    try {
      return symbols_.find(word);
    } catch (const Mistake&) {
      return std::nullopt;  // It is ambiguous, so the checker did not take it for a name either.
    }
  }

  void name(const syntax::Word& word, Place place) {
    if (let_.empty() && std::ranges::count(variables_, word.text) > 0) return;
    const std::optional<check::Symbol> found = find(word);
    if (found && found->kind == check::Symbol::Kind::Let) let(file_.lets[found->index], place);
    if (found && found->kind == check::Symbol::Kind::Constant) {
      add(constants_[found->index], true, word.span, place);
    }
    if (found || !in_claim_) return;
    for (std::size_t i = file_.constants.size(); i < constants_.size(); ++i) {
      if (trace::fold_name(constants_[i]) == trace::fold_name(word.text)) {
        add(constants_[i], true, word.span, place);
      }
    }
  }

  void let(const syntax::Definition& definition, Place place) {
    if (!entered_.insert(&definition).second) return;
    const std::string outer = std::exchange(let_, definition.name.text);
    const std::optional<Span> repeats = std::exchange(repeats_, std::nullopt);
    expression(definition.value, place);
    if (ungrouped(definition.value).kind == Kind::Number) {
      uses.back().is_whole_let = true;
      uses.back().is_incidental = false;
    }
    let_ = outer;
    repeats_ = repeats;
  }

  void add(const std::string& text, bool is_const, Span span, Place place) {
    uses.push_back({.text = text,
                    .is_const = is_const,
                    .span = span,
                    .context = place.context,
                    .role = place.role,
                    .let = let_,
                    .is_incidental = place.is_incidental,
                    .repeats = repeats_});
  }

  const syntax::File& file_;
  const std::vector<std::string>& constants_;
  std::vector<Diagnostic> warnings_;
  check::Symbols symbols_;
  std::set<const void*> entered_;  ///< Lets and properties.
  std::vector<std::string> variables_;
  std::string let_;
  std::optional<Span> repeats_;
  bool in_claim_ = false;
};

}  // namespace

std::vector<Use> uses_in(const syntax::Property& property, const syntax::File& file,
                         const std::vector<std::string>& constants) {
  NumberFinder finder(file, constants);
  finder.visit(property);
  return std::move(finder.uses);
}

std::vector<Use> uses_in(const Expr& condition, const syntax::File& file,
                         const std::vector<std::string>& constants) {
  NumberFinder finder(file, constants);
  finder.visit(condition);
  return std::move(finder.uses);
}

}  // namespace vigil::refine
