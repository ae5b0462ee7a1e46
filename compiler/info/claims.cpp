#include "vigil/info/claims.h"

#include <fmt/core.h>

#include <array>
#include <deque>
#include <string>
#include <utility>

#include "vigil/logic/print.h"

namespace vigil::info {
namespace {

using logic::Claim;
using logic::ClaimId;
using Kind = Claim::Kind;

std::string quoted_event(const logic::Event& event) { return "'" + event.text + "'"; }

class ClaimTeller {
 public:
  explicit ClaimTeller(const logic::Spec& spec) : spec_(spec) {}

  Sentences tell(ClaimId root) && {
    told_.push_back(chain(root, "the trace", true));
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const auto [id, rows] = parts_[i];
      const std::string& name = spec_[id].name;
      told_.push_back(fmt::format("({}{}) {}", i + 1, name.empty() ? "" : ", which is " + name,
                                  chain(id, rows, true)));
    }
    return std::move(told_);
  }

 private:
  /// `rows` names the segment. A scope's words run on into those of its part.
  std::string chain(ClaimId id, const std::string& rows, bool begins) {
    std::string text = words(spec_[id], rows);
    if (begins && text[0] >= 'a' && text[0] <= 'z')
      text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
  }

  std::string words(const Claim& claim, const std::string& rows) {
    switch (claim.kind) {
      case Kind::Absence:
        return fmt::format("nothing in {} may match {}.", rows, quoted_event(claim.events[0]));
      case Kind::Occurrence:
        return fmt::format("at least {} {} of {} must lie in {}.", claim.least,
                           claim.least == 1 ? "match" : "matches", quoted_event(claim.events[0]),
                           rows);
      case Kind::After:
      case Kind::Before:
      case Kind::Given: return scope(claim, rows);
      case Kind::Between:
      case Kind::Since:
        return fmt::format(
            "for each match of {} in {}, take the rows after it and before the next {}; {}. {}",
            quoted_event(claim.events[0]), rows, quoted_event(claim.events[1]),
            claim.kind == Kind::Since ? "with none, all the rest" : "with none, nothing is asked",
            chain(claim.parts[0], "those rows", true));
      case Kind::ForAll:
      case Kind::Exists:
        return fmt::format("for {} item {} of {}: {}",
                           claim.kind == Kind::ForAll ? "each" : "at least one",
                           spec_[claim.item].name, logic::to_string(spec_, claim.list),
                           chain(claim.parts[0], rows, false));
      default: return connective(claim, rows);
    }
  }

  std::string scope(const Claim& claim, const std::string& rows) {
    constexpr std::array kWhich{"the first", "the last", "each"};
    const std::string match =
        fmt::format("for {} match of {} in {}{}", kWhich.at(logic::index(claim.which)),
                    quoted_event(claim.events[0]), rows,
                    claim.which == Claim::Which::Each ? "" : ", if there is one");
    if (claim.kind == Kind::Given) return match + ": " + chain(claim.parts[0], rows, false);
    const bool is_after = claim.kind == Kind::After;
    const std::string limits = limits_of(spec_, claim.within);
    return fmt::format(
        "{}, take the rows {} it{}. {}", match, is_after ? "after" : "before",
        limits.empty() ? "" : " that are " + limits + (is_after ? " later" : " earlier"),
        chain(claim.parts[0], "those rows", true));
  }

  std::string connective(const Claim& claim, const std::string& rows) {
    std::vector<std::string> parts;
    for (const ClaimId part : claim.parts) {
      parts_.emplace_back(part, rows);
      parts.push_back(fmt::format("({})", parts_.size()));
    }
    switch (claim.kind) {
      case Kind::Not: return fmt::format("on {}, {} must be false.", rows, parts[0]);
      case Kind::And:
        return fmt::format("on {}, both {} and {} must hold.", rows, parts[0], parts[1]);
      case Kind::Or: return fmt::format("on {}, {} or {} must hold.", rows, parts[0], parts[1]);
      case Kind::Implies:
        return fmt::format("on {}, if {} holds then {} must.", rows, parts[0], parts[1]);
      default:
        return fmt::format("on {}, {} and {} must both hold or both fail.", rows, parts[0],
                           parts[1]);
    }
  }

  const logic::Spec& spec_;
  std::deque<std::pair<ClaimId, std::string>> parts_;
  Sentences told_;
};

}  // namespace

Sentences paraphrase(const logic::Spec& spec, ClaimId root) { return ClaimTeller(spec).tell(root); }

}  // namespace vigil::info
