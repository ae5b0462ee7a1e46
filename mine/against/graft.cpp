#include "vigil/against/graft.h"

#include <algorithm>
#include <set>
#include <utility>

#include "vigil/change/meaning.h"
#include "vigil/change/only.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/names.h"

namespace vigil::against {
namespace {

struct Declared {
  enum class Kind : std::uint8_t { Lines, Clock, Event, Field };
  Kind kind;
  std::string field = {};  ///< Folded.
};

/// Nothing unless the line is one declaration of how a trace is read.
std::optional<Declared> declared_by(const std::string& line) {
  std::vector<Diagnostic> unheard;
  const auto file = syntax::parse({"", line}, syntax::Layout::Declarations, unheard);
  if (!file || std::ranges::count(file->tokens, ";", &syntax::Token::text) != 1 ||
      !file->properties.empty()) {
    return std::nullopt;
  }
  if (!file->lines.empty()) return Declared{Declared::Kind::Lines};
  if (!file->clocks.empty()) return Declared{Declared::Kind::Clock};
  if (!file->events.empty()) {
    return Declared{Declared::Kind::Event, trace::fold_name(file->events.front().text)};
  }
  if (file->fields.empty()) return std::nullopt;
  return Declared{Declared::Kind::Field, trace::fold_name(file->fields.front().name.text)};
}

bool reads_field(const logic::Spec& spec, const std::string& folded) {
  return std::ranges::any_of(spec.fields, [&](const logic::Field& field) {
    return trace::fold_name(field.request.name) == folded || field.request.fallback == folded;
  });
}

bool can_take(const Existing& existing, const Declared& declared) {
  const auto is_named = [&](const std::string& name) {
    return trace::fold_name(name) == declared.field;
  };
  switch (declared.kind) {
    case Declared::Kind::Lines: return !existing.declares_lines;
    case Declared::Kind::Clock: return !existing.declares_clock && !existing.spec.clock.needed;
    case Declared::Kind::Event: return !existing.event && !existing.reads_default_event();
    case Declared::Kind::Field:
      return !reads_field(existing.spec, declared.field) &&
             std::ranges::none_of(existing.fields, is_named) &&
             std::ranges::none_of(existing.definitions, is_named);
  }
  return false;
}

bool has_need_of(const logic::Spec& alone, const Declared& declared) {
  if (!declared.field.empty()) return reads_field(alone, declared.field);
  return declared.kind != Declared::Kind::Clock || alone.graph.intervals().size() > 1;
}

/// Why the rule would not read its fields, or nothing.
std::string hiding_of(const Existing& existing, const Candidate& candidate) {
  for (const std::string& field : candidate.fields) {
    for (const std::string& name : existing.definitions) {
      if (trace::fold_name(name) != trace::fold_name(field)) continue;
      return "its definition of '" + name + "' hides the field '" + field + "'";
    }
  }
  return {};
}

std::vector<Scion> named_apart(const Existing& existing, std::span<const Candidate> candidates) {
  std::set<std::string> taken;
  for (const logic::Property& each : existing.spec.properties)
    taken.insert(trace::fold_name(each.name));
  for (const std::string& name : existing.definitions) taken.insert(trace::fold_name(name));
  std::vector<Scion> scions;
  for (const Candidate& candidate : candidates) {
    std::string name = candidate.name;
    for (int n = 2; !taken.insert(trace::fold_name(name)).second; ++n) {
      name = candidate.name + "_" + std::to_string(n);
    }
    // Not every character beyond ASCII is a letter.
    const bool is_ascii = std::ranges::all_of(name, [](char byte) { return (byte & 0x80) == 0; });
    scions.push_back({name, "require " + (is_ascii ? name : '"' + name + '"') + candidate.body,
                      std::nullopt, hiding_of(existing, candidate)});
  }
  return scions;
}

class Grafter {
 public:
  Grafter(const Existing& existing, Graft& graft) : existing_(existing), graft_(graft) {
    for (const logic::Property& property : existing.spec.properties) {
      meanings_.push_back(change::meaning_of(existing.spec, property));
    }
  }

  /// Takes as many of these scions as it can. A fault need not lie where it is reported, so the
  /// one to blame is found by halving.
  void take(std::size_t begin, std::size_t end) {
    std::vector<std::size_t> tried = taken_;
    for (std::size_t i = begin; i < end; ++i) {
      if (graft_.scions[i].refusal.empty()) tried.push_back(i);
    }
    if (tried.size() == taken_.size()) return;
    std::string refusal = attempt_with(tried);
    if (refusal.empty()) {
      taken_ = std::move(tried);
      for (std::size_t at = 0; at < taken_.size(); ++at) {
        graft_.scions[taken_[at]].property = graft_.requirements + at;
      }
    } else if (end - begin == 1) {
      graft_.scions[begin].refusal = std::move(refusal);
    } else {
      const std::size_t middle = begin + ((end - begin) / 2);
      take(begin, middle);
      take(middle, end);
    }
  }

 private:
  /// Sets the joint specification, or else says why not.
  std::string attempt_with(const std::vector<std::size_t>& scions) {
    Source source = existing_.source;
    for (const std::string& line : graft_.declarations) source.text += "\n" + line;
    for (const std::size_t i : scions) source.text += "\n" + graft_.scions[i].entry;
    check::Result result = check::check_spec(std::move(source), existing_.options);
    if (!result.spec) {
      return std::ranges::find(result.diagnostics, Diagnostic::Severity::Error,
                               &Diagnostic::severity)
          ->message;
    }
    logic::Spec& joint = *result.spec;
    const std::vector<logic::Function>& functions = existing_.spec.functions;
    if (joint.properties.size() != meanings_.size() + scions.size() ||
        joint.functions.size() != functions.size() ||
        joint.imports.size() != existing_.spec.imports.size()) {
      return "it is not one rule";
    }
    for (std::size_t i = 0; i < meanings_.size(); ++i) {
      if (change::meaning_of(joint, joint.properties[i]) == meanings_[i]) continue;
      return "it would change the meaning of " + joint.properties[i].name;
    }
    for (std::size_t i = 0; i < functions.size(); ++i) joint.functions[i].code = functions[i].code;
    graft_.joint = std::move(joint);
    return {};
  }

  const Existing& existing_;
  Graft& graft_;
  std::vector<std::string> meanings_;
  std::vector<std::size_t> taken_;
};

}  // namespace

std::vector<std::string> Graft::needs_of(std::span<const std::size_t> some) const {
  std::set<std::size_t> places;
  for (const std::size_t i : some) places.insert(scions[i].needs.begin(), scions[i].needs.end());
  std::vector<std::string> lines;
  lines.reserve(places.size());
  for (const std::size_t place : places) lines.push_back(declarations[place]);
  return lines;
}

Graft graft(const Existing& existing, std::span<const std::string> declarations,
            std::span<const Candidate> candidates) {
  Graft made{existing.spec, existing.spec.properties.size(), {}, named_apart(existing, candidates)};
  std::vector<Declared> admitted;
  for (const std::string& line : declarations) {
    std::optional<Declared> declared = declared_by(line);
    if (!declared || !can_take(existing, *declared)) continue;
    made.declarations.push_back(line);
    admitted.push_back(std::move(*declared));
  }
  Grafter(existing, made).take(0, candidates.size());
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    Scion& scion = made.scions[at];
    if (!scion.property) continue;
    const logic::Spec alone = change::only(made.joint, *scion.property);
    // As when the specification takes its events from another field.
    for (const std::string& field : candidates[at].fields) {
      if (reads_field(alone, trace::fold_name(field))) continue;
      scion.property.reset();
      scion.refusal = "there the rule would not read the field '" + field + "'";
    }
    for (std::size_t i = 0; i < admitted.size(); ++i) {
      if (has_need_of(alone, admitted[i])) scion.needs.push_back(i);
    }
  }
  return made;
}

}  // namespace vigil::against
