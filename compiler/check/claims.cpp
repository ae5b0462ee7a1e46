#include "vigil/check/claims.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "vigil/check/amounts.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/features.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using logic::Claim;
using logic::ClaimId;
using WrittenClaim = syntax::Claim;
using ClaimForm = WrittenClaim::Kind;

/// A set of n members may have to try rows^n assignments.
constexpr std::size_t kMostMembers = 6;
/// Names that each use the next twice double the size at every step.
constexpr std::size_t kMostParts = 2'000;
constexpr std::size_t kMostCopiedBytes = 2'000'000;

Claim::Kind kind_of(ClaimForm form) {
  switch (form) {
    case ClaimForm::Absence: return Claim::Kind::Absence;
    case ClaimForm::Occurrence: return Claim::Kind::Occurrence;
    case ClaimForm::FollowedBy:
    case ClaimForm::Prevents:
    case ClaimForm::After: return Claim::Kind::After;
    case ClaimForm::PrecededBy:
    case ClaimForm::Before: return Claim::Kind::Before;
    case ClaimForm::Given: return Claim::Kind::Given;
    case ClaimForm::Between: return Claim::Kind::Between;
    case ClaimForm::Since: return Claim::Kind::Since;
    case ClaimForm::ForAll: return Claim::Kind::ForAll;
    case ClaimForm::Exists: return Claim::Kind::Exists;
    case ClaimForm::Not: return Claim::Kind::Not;
    case ClaimForm::And: return Claim::Kind::And;
    case ClaimForm::Or: return Claim::Kind::Or;
    case ClaimForm::Implies: return Claim::Kind::Implies;
    case ClaimForm::Equiv: return Claim::Kind::Equiv;
    case ClaimForm::Reference: break;
  }
  throw InternalError("a property's name is no claim");
}

Claim::Which which_of(WrittenClaim::Which which) {
  if (which == WrittenClaim::Which::Each) return Claim::Which::Each;
  return which == WrittenClaim::Which::First ? Claim::Which::First : Claim::Which::Last;
}

class Expansion {
 public:
  Expansion(const syntax::Property& root, Lowering& lowering)
      : lowering_(lowering), open_{&root}, first_(lowering.claim_count()) {}

  ClaimId lower(const WrittenClaim& written, const std::string& name = {}) {
    const Override depth(depth_, depth_ + 1);
    limit_size(written);
    if (written.kind == ClaimForm::Reference) return expand(written.name, name);

    const std::size_t outer = lowering_.bound();
    Claim claim{.kind = kind_of(written.kind),
                .which = which_of(written.which),
                .text = text_of(written.head),
                .name = name,
                .span = written.span};
    if (written.within) claim.within = within(*written.within);
    switch (written.kind) {
      case ClaimForm::Occurrence: occurrence(written, claim); break;
      case ClaimForm::FollowedBy:
      case ClaimForm::PrecededBy:
      case ClaimForm::Prevents: relation(written, claim); break;
      case ClaimForm::ForAll:
      case ClaimForm::Exists:
        std::tie(claim.item, claim.list) = lowering_.bind_item(written.name, *written.operand);
        break;
      default:
        for (const syntax::Event& one : written.events) claim.events.push_back(event(one));
    }
    if (written.kind == ClaimForm::Since) {
      lowering_.withhold_from(outer + claim.events[0].members.size());
    }
    for (const WrittenClaim& part : written.parts) claim.parts.push_back(lower(part));
    lowering_.release_from(outer);
    return lowering_.add(std::move(claim));
  }

 private:
  [[nodiscard]] std::string text_of(Span span) const { return one_line(lowering_.file(), span); }

  void limit_size(const WrittenClaim& written) {
    const syntax::Property& root = *open_.front();
    const Span span = root.name ? root.name->span : root.span;
    if (depth_ > syntax::kMostHeight + 1) {
      fail(span,
           fmt::format("this property is nested more than {} deep, counting those that it names",
                       syntax::kMostHeight));
    }
    if (lowering_.claim_count() - first_ >= kMostParts) {
      fail(span,
           fmt::format("this property has more than {} parts, counting those that it names",
                       kMostParts),
           "each use of a property's name is a copy of its text");
    }
    if (open_.size() > 1 && lowering_.count_copy(written.head) > kMostCopiedBytes) {
      fail(Span{}, "with each property's name written out, this would be over 2 MB of text",
           "each use of a property's name is a copy of its text");
    }
  }

  [[nodiscard]] bool is_in_reach(const syntax::Property& property, const syntax::Word& use) const {
    return syntax::lies_within(use.span, syntax::reach_of(lowering_.file(), property.span));
  }

  [[noreturn]] void fail_unknown(const syntax::Word& name) const {
    std::vector<std::string> names;
    for (const auto& property : lowering_.environment().properties) {
      if (property.second == open_.back() || !is_in_reach(*property.second, name)) continue;
      const syntax::Feature* owner = syntax::feature_at(lowering_.file(), property.second->span);
      names.push_back(property.first.substr(owner != nullptr ? owner->name.text.size() + 1 : 0));
    }
    const std::optional<std::string> meant = trace::nearest_name(name.text, names);
    fail(name.span, fmt::format("no property is named '{}'", name.text),
         meant ? fmt::format("did you mean '{}'?", *meant)
               : fmt::format("to ask for an event of this type, write 'occurrence_of {}'",
                             text_of(name.span)));
  }

  /// `outer` is the name that stood for this one, if any did.
  ClaimId expand(const syntax::Word& name, const std::string& outer) {
    const auto& properties = lowering_.environment().properties;
    const syntax::Feature* owner = syntax::feature_at(lowering_.file(), name.span);
    auto found = properties.end();
    if (owner != nullptr) found = properties.find(owner->name.text + "." + name.text);
    if (found == properties.end()) found = properties.find(name.text);
    if (found == properties.end() || !is_in_reach(*found->second, name)) fail_unknown(name);
    const syntax::Property* named = found->second;
    const auto* body = std::get_if<WrittenClaim>(&named->body);
    if (body == nullptr) {
      fail(name.span, fmt::format("'{}' is not ParTraP, so it cannot be a part of this", name.text),
           "", {{named->name->span, "it is declared here"}});
    }
    if (const auto open = std::ranges::find(open_, named); open != open_.end()) {
      fail_circle({open, open_.end()});
    }
    open_.push_back(named);
    const ClaimId claim = lower(*body, outer.empty() ? name.text : outer);
    open_.pop_back();
    return claim;
  }

  /// It starts at the first in the file, so that each of them gives the same error.
  [[noreturn]] static void fail_circle(std::vector<const syntax::Property*> circle) {
    std::ranges::rotate(circle, std::ranges::min_element(circle));
    std::string path;
    for (const syntax::Property* property : circle) path += property->name->text + " -> ";
    const syntax::Word& first = *circle.front()->name;
    fail(first.span, fmt::format("'{0}' is defined in terms of itself: {1}{0}", first.text, path),
         "a property's name stands for its text, so it cannot lead back to itself");
  }

  logic::IntervalId within(const syntax::Bound& bound) {
    if (bound.kind == syntax::Bound::Kind::Name) {
      lowering_.require_constant({bound.text, bound.span}, bound.unit ? "5" : "5s");
    }
    lowering_.length(bound);
    return lowering_.interval({std::nullopt, bound, bound.span});
  }

  /// Leaves its variables bound.
  logic::Event event(const syntax::Event& written) {
    if (written.members.size() > kMostMembers) {
      fail(written.members[kMostMembers].type.span,
           fmt::format("a set has at most {} members", kMostMembers),
           "to ask only that each occurs, join 'occurrence_of' patterns with 'and'");
    }
    logic::Event built{.text = text_of(written.span), .span = written.span};
    std::vector<syntax::Word> names;
    for (const syntax::Event::Member& member : written.members) {
      built.members.push_back(lowering_.bind_row(member));
      if (!member.name) continue;
      const auto twin = std::ranges::find(names, member.name->text, &syntax::Word::text);
      if (twin != names.end()) {
        fail(member.name->span, fmt::format("'{}' is bound twice in this set", twin->text),
             "give each member a name of its own", {{twin->span, "it is first bound here"}});
      }
      names.push_back(*member.name);
    }
    built.where =
        written.where ? lowering_.where(*written.where) : lowering_.formulas({}).constant(true);
    return built;
  }

  void occurrence(const WrittenClaim& written, Claim& claim) {
    std::optional<syntax::Expr> count = written.operand;
    const syntax::Event* counted = &written.events[0];
    const syntax::Event::Member& first = counted->members[0];
    syntax::Event without_count;
    if (written.may_be_counted && lowering_.symbols().has_constant(first.type)) {
      count = {syntax::Expr::Kind::Name, first.type.span, first.type.text};
      without_count = {{{*first.name, std::nullopt}}, std::nullopt, first.name->span};
      counted = &without_count;
    }
    if (count && count->kind == syntax::Expr::Kind::Name) {
      lowering_.require_constant({count->text, count->span}, "3");
    }
    if (count) claim.least = count_of(*count, lowering_.symbols());
    claim.events.push_back(event(*counted));
  }

  /// `A followed_by B` is `after each A, occurrence_of B`, and so on.
  void relation(const WrittenClaim& written, Claim& scope) {
    const bool forbids = written.kind == ClaimForm::Prevents;
    scope.pattern = forbids                            ? Claim::Pattern::Prevents
                    : scope.kind == Claim::Kind::After ? Claim::Pattern::FollowedBy
                                                       : Claim::Pattern::PrecededBy;
    scope.events.push_back(event(written.events[0]));
    scope.text = fmt::format(
        "{}{} each {}", written.within ? "within " + text_of(written.within->span) + " " : "",
        scope.kind == Claim::Kind::After ? "after" : "before", scope.events[0].text);
    Claim part{.kind = forbids ? Claim::Kind::Absence : Claim::Kind::Occurrence,
               .events = {event(written.events[1])},
               .span = written.events[1].span};
    part.text = (forbids ? "absence_of " : "occurrence_of ") + part.events[0].text;
    scope.parts.push_back(lowering_.add(std::move(part)));
  }

  Lowering& lowering_;
  std::vector<const syntax::Property*> open_;  ///< Being expanded, outermost first.
  std::size_t first_;                          ///< The number of this property's first claim.
  int depth_ = 0;
};

}  // namespace

ClaimId lower_claim(const syntax::Property& written, Lowering& lowering) {
  if (written.per) {
    fail(written.per->keys[0].span, "'per' does not apply to ParTraP",
         fmt::format("join the events by the key, as in 'A a followed_by B b where b.{0} == a.{0}'",
                     trace::as_written(written.per->keys[0].text)));
  }
  // A property with an error leaves its variables bound.
  lowering.release_from(0);
  return Expansion(written, lowering).lower(std::get<WrittenClaim>(written.body));
}

}  // namespace vigil::check
