#include "vigil/refine/suggest/suggest.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "vigil/refine/outcome.h"
#include "vigil/refine/suggest/landmarks.h"
#include "vigil/refine/suggest/variants.h"
#include "vigil/report/wording.h"
#include "vigil/syntax/features.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::refine {
namespace {

using Blank = Variant::Blank;

constexpr std::size_t kMostScopes = 2;
constexpr std::size_t kMostScopesTried = 60;
/// A scope that leaves fewer than one trigger in so many says too little.
constexpr std::int64_t kLeastCoverage = 10;
constexpr long double kLeastPercent = 50;

struct Fit {
  Variant variant;
  std::int64_t triggers = 0;
};

class Suggester {
 public:
  Suggester(const Written& written, const Subject& subject, const Request& request,
            const Corpus& corpus)
      : written_(written),
        subject_(subject),
        property_(written.file.properties[subject.index]),
        request_(request),
        corpus_(corpus) {
    const std::string folded = trace::fold_name(written.source.text);
    while (folded.find(name_) != std::string::npos) name_ += 'x';
  }

  std::vector<Suggestion> run(Strength strength) {
    const bool is_weaker = strength == Strength::Weaker;
    const std::vector<Variant> all =
        variants_of(property_, written_.file, strength,
                    is_weaker ? landmarks_for(written_, subject_.index, corpus_) : Landmarks{});
    // Then one lapse would be all that there is.
    const bool never_holds = subject_.standing.violations >= subject_.standing.triggers;
    const auto of_kind = [&](Variant::Kind kind) {
      std::vector<Variant> some = all;
      std::erase_if(some, [&](const Variant& variant) {
        return variant.kind != kind || (variant.allows_lapses && never_holds);
      });
      return some;
    };
    std::vector<Fit> fits = fitting(of_kind(Variant::Kind::Plain));
    std::ranges::move(widest(of_kind(Variant::Kind::Scope)), std::back_inserter(fits));
    if (fits.empty()) fits = fitting(of_kind(Variant::Kind::LastResort));

    std::vector<Suggestion> suggestions;
    suggestions.reserve(fits.size());
    for (const Fit& fit : fits) {
      suggestions.push_back(
          {subject_.standing.property, fit.variant.text, strength, fit.variant.why, fit.triggers});
      add_entries(suggestions.back(), fit.variant);
    }
    return suggestions;
  }

 private:
  [[nodiscard]] bool is_claim() const {
    return std::holds_alternative<syntax::Claim>(property_.body);
  }

  [[nodiscard]] std::string keyword_for(const Variant& variant) const {
    if (is_claim()) return "property";
    return variant.is_formula ? "formula" : "require";
  }

  /// The token before the one that starts at `offset`.
  [[nodiscard]] const syntax::Token& token_before(std::uint32_t offset) const {
    return std::ranges::partition_point(written_.file.tokens, [&](const syntax::Token& token) {
      return token.span.begin < offset;
    })[-1];
  }

  /// A formula that becomes a sentence needs another keyword.
  void add_entries(Suggestion& suggestion, const Variant& variant) const {
    const Source& source = written_.source;
    const Span body = property_.span;
    suggestion.entry = source[body];
    suggestion.new_entry = suggestion.text;
    if (variant.text.ends_with('.') && !source[body].ends_with('.'))
      suggestion.new_entry.pop_back();
    if (!property_.name) return;
    const std::string_view head = source[{property_.name->span.begin, body.begin}];
    suggestion.entry.insert(0, head);
    suggestion.new_entry.insert(0, head);
    if (is_claim()) return;
    const Span keyword = token_before(property_.name->span.begin).span;
    suggestion.entry.insert(0, source[{keyword.begin, property_.name->span.begin}]);
    suggestion.new_entry.insert(0, keyword_for(variant) + " ");
  }

  /// The specification, whose own properties then still settle the fields' types, with these first
  /// in it; or first in the property's feature, whose lets and consts they may use.
  [[nodiscard]] std::string with_declarations(const std::string& declarations) const {
    std::string text = written_.source.text;
    const syntax::Feature* feature = syntax::feature_at(written_.file, property_.span);
    if (feature == nullptr) return declarations + text;
    const syntax::Token& brace = (&token_before(feature->name.span.begin))[2];
    return text.insert(brace.span.end, declarations);
  }

  /// The name by which the first of those goes.
  [[nodiscard]] std::string first_name() const {
    const syntax::Feature* feature = syntax::feature_at(written_.file, property_.span);
    return (feature != nullptr ? feature->name.text + "." : "") + name_ + "0";
  }

  [[nodiscard]] std::string declaration(std::size_t number, const Variant& variant) const {
    std::string per;
    if (property_.per) {
      per = syntax::one_line(written_.file,
                             {token_before(property_.per->keys[0].span.begin).span.begin,
                              token_before(property_.span.begin).span.begin});
    }
    return fmt::format("{} {}{} {}: {}{} ", keyword_for(variant), name_, number, per, variant.text,
                       variant.text.ends_with('.') ? "" : ";");
  }

  /// That of the clock, so that any of its times can be written.
  [[nodiscard]] std::string time_unit() const {
    const trace::TimeBase& clock = corpus_.clock(0);
    if (clock.kind == trace::TimeBase::Kind::Dates) return "s";
    return clock.unit ? std::string(symbol(*clock.unit)) : "";
  }

  [[nodiscard]] std::optional<std::string> tightest(Variant variant) const {
    const bool is_time = variant.blank == Blank::Time;
    if (is_time && !corpus_.schema().clock.needed) return std::nullopt;
    const std::string unit = is_time ? time_unit() : "";
    variant.text = filled(variant, name_);
    const std::string text =
        fmt::format("const {} = 1{}; {}", name_, unit, with_declarations(declaration(0, variant)));
    const Answer answer = search({.source = {written_.source.name, text},
                                  .options = request_.options,
                                  .constant = name_,
                                  .goal = {request_.goal.end},
                                  .only = {first_name()},
                                  .judges_others = false,
                                  .prepare = request_.prepare,
                                  .cancel = request_.cancel},
                                 corpus_);
    const auto range = std::ranges::find_if(
        answer.ranges, [](const Range& one) { return one.holds && !one.vacuous; });
    if (range == answer.ranges.end()) return std::nullopt;
    std::string digits = range->value;
    if (answer.ranges.size() == 1 && range->from && range->from->closed) {
      // Every value holds. For a time, that says more of the trace than of the system.
      if (is_time) return std::nullopt;
      digits = range->from->digits;
    }
    if (variant.blank == Blank::Percent) return plain_percent(digits);
    // One occurrence is what the property asks already.
    if (is_claim() && variant.blank == Blank::Count && magnitude_of(digits) <= 1) return {};
    if (!is_time || !unit.empty() || is_claim()) return digits + unit;
    return digits + (digits == "1" ? " time unit" : " time units");
  }

  /// Cut after the first decimal that is not a 9.
  static std::optional<std::string> plain_percent(std::string digits) {
    if (magnitude_of(digits) < kLeastPercent) return std::nullopt;
    const std::size_t point = digits.find('.');
    if (point == std::string::npos) return digits;
    const std::size_t last =
        digits.starts_with("99.") ? digits.find_first_not_of('9', point + 1) : point + 1;
    if (last < digits.size()) digits.resize(last + 1);
    if (digits.ends_with('0')) digits.pop_back();
    if (digits.ends_with('.')) digits.pop_back();
    return digits;
  }

  /// Nothing if one of them is not valid, or asks of the traces what was not read.
  [[nodiscard]] std::optional<std::vector<Standing>> judged(
      std::span<const Variant> variants) const {
    std::string text;
    for (std::size_t i = 0; i < variants.size(); ++i) text += declaration(i, variants[i]);
    check::Result checked =
        check::check_spec({written_.source.name, with_declarations(text)}, request_.options);
    if (!checked.spec) return std::nullopt;
    if (request_.prepare) request_.prepare(*checked.spec);
    std::vector<logic::Property>& properties = checked.spec->properties;
    properties.erase(properties.begin(),
                     std::ranges::find(properties, first_name(), &logic::Property::name));
    properties.resize(variants.size());
    try {
      return judge(std::move(*checked.spec), corpus_, {request_.goal.end}, request_.cancel);
    } catch (const Unsearchable&) {
      return std::nullopt;
    } catch (const trace::Error&) {
      return std::nullopt;
    }
  }

  void add_fits(std::span<const Variant> variants, std::vector<Fit>& fits) const {
    if (variants.empty()) return;
    const std::optional<std::vector<Standing>> standings = judged(variants);
    if (!standings && variants.size() > 1) {
      add_fits(variants.first(variants.size() / 2), fits);
      add_fits(variants.subspan(variants.size() / 2), fits);
    }
    for (std::size_t i = 0; standings && i < variants.size(); ++i) {
      const Standing& standing = (*standings)[i];
      // With an open end, what is only pending has not been seen to fit.
      if (standing.meets_goal && !standing.vacuous && standing.triggers > standing.pending) {
        fits.push_back({variants[i], standing.triggers});
      }
    }
  }

  [[nodiscard]] std::vector<Fit> fitting(std::vector<Variant> variants) const {
    std::erase_if(variants, [&](Variant& variant) {
      if (variant.blank == Blank::None) return false;
      try {
        const std::optional<std::string> number = tightest(variant);
        if (number) variant.text = filled(variant, *number);
        return !number;
      } catch (const Unsearchable&) {
        return true;
      } catch (const trace::Error&) {
        return true;  // Such as a unit that suits the first trace's clock, but not another's.
      }
    });
    std::vector<Fit> fits;
    add_fits(variants, fits);
    return fits;
  }

  /// Those that keep the most triggers; of several that keep as many, the shortest.
  [[nodiscard]] std::vector<Fit> widest(std::vector<Variant> scopes) const {
    if (scopes.size() > kMostScopesTried) scopes.resize(kMostScopesTried);
    std::vector<Fit> fits = fitting(std::move(scopes));
    const std::int64_t all = subject_.standing.triggers;
    std::erase_if(fits, [&](const Fit& fit) { return fit.triggers * kLeastCoverage < all; });
    std::ranges::sort(fits, {}, [](const Fit& fit) {
      return std::tuple(-fit.triggers, fit.variant.text.size(), fit.variant.text);
    });
    const auto repeats = std::ranges::unique(fits, {}, &Fit::triggers);
    fits.erase(repeats.begin(), repeats.end());
    if (fits.size() > kMostScopes) fits.resize(kMostScopes);
    for (Fit& fit : fits) {
      if (fit.triggers > all) continue;
      fit.variant.why += fmt::format(" to {} of {}", report::grouped(fit.triggers),
                                     report::counted(all, "trigger"));
    }
    return fits;
  }

  const Written& written_;
  const Subject& subject_;
  const syntax::Property& property_;
  const Request& request_;
  const Corpus& corpus_;
  std::string name_ = "variant";  ///< It starts no name in the specification.
};

}  // namespace

std::vector<Suggestion> suggestions_for(const Written& written, const Subject& subject,
                                        Strength strength, const Request& request,
                                        const Corpus& corpus) {
  if (corpus.rows() == 0) return {};
  return Suggester(written, subject, request, corpus).run(strength);
}

}  // namespace vigil::refine
