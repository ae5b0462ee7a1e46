#include "vigil/check/symbols.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/features.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

bool differ_in_case(std::string a, std::string b) {
  for (std::string* name : {&a, &b}) {
    std::ranges::replace_if(*name, [](char c) { return c == ' ' || c == '-'; }, '_');
  }
  return a != b;
}

}  // namespace

Symbols::Symbols(const syntax::File& file, std::vector<Diagnostic>& diagnostics)
    : file_(file), diagnostics_(diagnostics) {
  for (const syntax::Field& declared : file.fields) {
    declare({declared.name, {Symbol::Kind::Field, fields.size()}, true});
    fields.push_back(
        {{.name = declared.name.text, .optional = true}, true, declared.hold, declared.name.span});
  }
  for (std::size_t i = 0; i < file.constants.size(); ++i) {
    constant_names_.push_back(define(file.constants[i].name, {Symbol::Kind::Constant, i}));
  }
  for (std::size_t i = 0; i < file.lets.size(); ++i) {
    define(file.lets[i].name, {Symbol::Kind::Let, i});
  }
}

std::string Symbols::define(const syntax::Word& name, Symbol symbol) {
  declare({name, symbol, true, false, syntax::reach_of(file_, name.span)});
  const syntax::Feature* owner = syntax::feature_at(file_, name.span);
  if (owner == nullptr) return name.text;
  std::string outside = owner->name.text + "." + name.text;
  entries_[trace::fold_name(outside)].push_back(
      {{outside, name.span}, symbol, true, false, {0, UINT32_MAX}, owner});
  return outside;
}

void Symbols::declare(Entry entry) {
  const syntax::Word& name = entry.name;
  std::vector<Entry>& alike = entries_[trace::fold_name(name.text)];
  for (const Entry& other : alike) {
    if (other.name.text != name.text || other.reach.begin != entry.reach.begin) continue;
    const auto [first, second] =
        std::minmax({other.name.span, name.span}, [](Span a, Span b) { return a.begin < b.begin; });
    diagnostics_.push_back(error_at(second, fmt::format("'{}' is declared twice", name.text)));
    diagnostics_.back().notes.push_back({first, "it is first declared here"});
    return;
  }
  alike.push_back(std::move(entry));
}

const Symbols::Entry* Symbols::best(const syntax::Word& name, bool fields_only) const {
  const auto alike = entries_.find(trace::fold_name(name.text));
  if (alike == entries_.end()) return nullptr;
  const Entry* exact = nullptr;
  std::vector<const Entry*> loose;
  // Of two reaches that take in one place, the inner begins later.
  const auto keep_inner = [](const Entry*& kept, const Entry& entry) {
    if (kept == nullptr || entry.reach.begin > kept->reach.begin) kept = &entry;
  };
  for (const Entry& entry : alike->second) {
    // Undeclared fields are no symbols, or what a name means would depend on the order of uses.
    if (fields_only ? entry.symbol.kind != Symbol::Kind::Field : !entry.declared) continue;
    if (entry.supplied && !is_in_claim(name.span)) continue;
    if (!syntax::lies_within(name.span, entry.reach)) continue;
    if (entry.name.text == name.text) {
      keep_inner(exact, entry);
      continue;
    }
    if (entry.owner != nullptr) continue;
    if (entry.symbol.kind == Symbol::Kind::Let) {
      const Span body = file_.lets[entry.symbol.index].value.span;
      if (name.span.begin >= body.begin && name.span.end <= body.end) continue;
    }
    const auto twin = std::ranges::find(loose, entry.name.text,
                                        [](const Entry* other) { return other->name.text; });
    keep_inner(twin != loose.end() ? *twin : loose.emplace_back(), entry);
  }
  if (exact != nullptr && exact->owner != nullptr && name.span.end > 0 &&
      name.span.begin < file_.parts.back().end) {
    fail(name.span, fmt::format("'{}' is private to its feature", name.text),
         "there, leave out the feature's name; to share it, declare it outside",
         {{exact->name.span, "it is declared here"}});
  }
  if (exact != nullptr) return exact;
  if (loose.size() > 1) {
    fail(name.span,
         fmt::format("'{}' could be '{}' or '{}'", name.text, loose[0]->name.text,
                     loose[1]->name.text),
         "spell it exactly as it is declared");
  }
  return loose.empty() ? nullptr : loose.front();
}

std::optional<Symbol> Symbols::find(const syntax::Word& name) const {
  const Entry* entry = best(name, false);
  if (entry == nullptr) return std::nullopt;
  // With `const T = 5`, the `t` in `t < T` may well be meant as a field.
  const bool in_text = name.span.begin != name.span.end;
  if (in_text && entry->symbol.kind != Symbol::Kind::Field &&
      differ_in_case(entry->name.text, name.text)) {
    diagnostics_.push_back(warning_at(
        name.span,
        fmt::format("'{}' is taken for the {} '{}'", name.text,
                    entry->symbol.kind == Symbol::Kind::Let ? "let" : "const", entry->name.text),
        fmt::format("spell them alike; or, if it is a field, declare 'field `{}`;'", name.text)));
  }
  return entry->symbol;
}

/// The first that ends after the span begins.
std::size_t Symbols::property_at(Span span) const {
  const auto around = std::ranges::partition_point(
      file_.properties, [&](const syntax::Property& one) { return one.span.end <= span.begin; });
  return static_cast<std::size_t>(around - file_.properties.begin());
}

bool Symbols::is_in_claim(Span span) const {
  const std::size_t around = property_at(span);
  return around < file_.properties.size() && file_.properties[around].span.begin <= span.begin &&
         std::holds_alternative<syntax::Claim>(file_.properties[around].body);
}

/// A trace may well have both `v` and `V`.
void Symbols::warn_of_spelling(const std::string& known, const syntax::Word& name) const {
  if (!differ_in_case(known, name.text)) return;
  diagnostics_.push_back(warning_at(
      name.span, fmt::format("'{}' is taken for the field '{}'", name.text, known),
      fmt::format("spell them alike; or, if they are two fields, declare 'field `{}`, `{}`;'",
                  known, name.text)));
}

std::size_t Symbols::field(const syntax::Word& name) {
  if (const Entry* known = best(name, true)) {
    if (!known->declared) warn_of_spelling(known->name.text, name);
    return known->symbol.index;
  }
  entries_[trace::fold_name(name.text)].push_back(
      {name, {Symbol::Kind::Field, fields.size()}, false});
  fields.push_back({{.name = name.text}, false, false, name.span});
  return fields.size() - 1;
}

std::size_t Symbols::field_of(const std::string& event, const syntax::Word& name, bool is_clock) {
  const Entry* entry = best(name, true);
  const bool declared = entry != nullptr && entry->declared;
  // What is held comes from the rows of any type.
  if (declared && fields[entry->symbol.index].hold) return entry->symbol.index;
  const auto [known, is_new] = event_fields_.try_emplace(
      {event, declared ? entry->name.text : trace::fold_name(name.text)}, fields.size());
  if (is_new) {
    logic::Field field = declared ? fields[entry->symbol.index]
                                  : logic::Field{{.name = name.text}, false, false, name.span};
    field.request.events = {event};
    fields.push_back(std::move(field));
  } else if (!declared) {
    warn_of_spelling(fields[known->second].request.name, name);
  }
  return is_clock ? known->second : reading_of(known->second, property_at(name.span));
}

std::size_t Symbols::reading_of(std::size_t origin, std::size_t reader) {
  const auto [known, is_new] = readings_.try_emplace({origin, reader}, fields.size());
  if (is_new) {
    origins_.emplace(fields.size(), origin);
    fields.push_back(fields[origin]);
  }
  return known->second;
}

std::size_t Symbols::with_json_type(std::size_t field) {
  const std::size_t reading = reading_of(origin_of(field), SIZE_MAX);
  fields[reading].request.any_as_text = true;
  return reading;
}

std::size_t Symbols::origin_of(std::size_t field) const {
  const auto found = origins_.find(field);
  return found == origins_.end() ? field : found->second;
}

void Symbols::offer(const std::string& name, const std::string& text) { offers_[name] = text; }

void Symbols::take_offer(const std::string& name) {
  const std::string folded = trace::fold_name(name);
  auto offer = offers_.find(name);
  if (offer == offers_.end() && std::ranges::count(constant_names_, name) == 0) {
    offer = std::ranges::find_if(
        offers_, [&](const auto& other) { return trace::fold_name(other.first) == folded; });
  }
  if (offer == offers_.end()) return;
  entries_[folded].push_back(
      {{offer->first, {}}, {Symbol::Kind::Constant, constants.size()}, true, true});
  constant_names_.push_back(offer->first);
  constants.push_back(supplied(offer->second));
  offers_.erase(offer);
}

std::vector<std::string> Symbols::names_on_offer() const {
  std::vector<std::string> names;
  names.reserve(offers_.size());
  for (const auto& offer : offers_) names.push_back(offer.first);
  return names;
}

bool Symbols::has_constant(const syntax::Word& name) const {
  return offers_.contains(name.text) || std::ranges::count(constants_at(name.span), name.text) > 0;
}

std::vector<std::string> Symbols::constants_at(Span place) const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < constant_names_.size(); ++i) {
    if (i >= file_.constants.size()) {
      names.push_back(constant_names_[i]);
    } else if (const syntax::Word& name = file_.constants[i].name;
               syntax::lies_within(place, syntax::reach_of(file_, name.span))) {
      names.push_back(name.text);
    }
  }
  return names;
}

std::vector<std::size_t> Symbols::inner_constants(const std::string& name) const {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> loose;
  const auto alike = entries_.find(trace::fold_name(name));
  if (alike == entries_.end()) return exact;
  bool has_exact = false;
  for (const Entry& entry : alike->second) {
    if (entry.symbol.kind != Symbol::Kind::Constant) continue;
    has_exact = has_exact || entry.name.text == name;
    const auto is_hidden = [&](const Entry& outer) {
      return outer.symbol.kind == Symbol::Kind::Constant && !outer.supplied &&
             outer.reach.begin < entry.reach.begin && syntax::lies_within(entry.reach, outer.reach);
    };
    if (entry.reach.begin == 0 || std::ranges::any_of(alike->second, is_hidden)) continue;
    (entry.name.text == name ? exact : loose).push_back(entry.symbol.index);
  }
  return has_exact ? exact : loose;
}

}  // namespace vigil::check
