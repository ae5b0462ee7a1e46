#include "vigil/trace/fields/bindings.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "vigil/trace/clock/clock_names.h"
#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

using Role = Bindings::Role;
using Slot = Bindings::Slot;

constexpr std::size_t kMostNamesRemembered = 4096;
constexpr int kFallbackRank = 2;

std::optional<int> rank_of(const Slot& slot, std::string_view name) {
  if (slot.role == Role::DetectedClock) {
    return !slot.fallback.empty() && name == slot.fallback ? -1 : rank_as_clock(name);
  }
  if (slot.role == Role::ClockDate) return rank_as_date(name);
  if (name == slot.wanted) return 0;
  const std::string folded = fold_name(name);
  if (folded == fold_name(slot.wanted)) return 1;
  if (slot.fallback.empty()) return std::nullopt;
  if (name == slot.fallback) return kFallbackRank;
  if (folded == fold_name(slot.fallback)) return kFallbackRank + 1;
  return std::nullopt;
}

struct Match {
  const std::string* name = nullptr;
  const std::string* rival = nullptr;  ///< Another name of the same rank.
  int rank = 0;
};

Match best_match(const Slot& slot, std::span<const std::string> names) {
  Match best;
  for (const std::string& name : names) {
    const std::optional<int> rank = rank_of(slot, name);
    if (!rank || name == slot.name) continue;
    if (best.name == nullptr || *rank < best.rank) {
      best = {&name, nullptr, *rank};
    } else if (*rank == best.rank) {
      best.rival = &name;
    }
  }
  return best;
}

std::vector<Slot> slots_for(const ClockRequest& clock) {
  std::vector<Slot> slots;
  if (clock.source == ClockRequest::Source::Detect) slots.push_back({Role::DetectedClock});
  if (clock.source == ClockRequest::Source::Fields) {
    for (const std::string& field : clock.fields) slots.push_back({Role::DeclaredClock, field});
  }
  return slots;
}

void follow(const Bindings::Conventions& conventions, Slot& slot) {
  if (slot.role == Role::DetectedClock && !conventions.times.empty()) {
    slot.fallback = conventions.times.front();
  }
  if (slot.wanted == "event" && !conventions.event.empty()) slot.fallback = conventions.event;
}

std::string describe_slot(const Slot& slot) {
  return slot.role == Role::DetectedClock ? "the clock" : "the field " + excerpt(slot.wanted);
}

std::string remedy(const Slot& slot, const std::string& name) {
  if (slot.role == Role::DetectedClock) return fmt::format("declare one, as in: time `{}`;", name);
  return "name one of them exactly in the spec";
}

std::string wanted_names(const Slot& slot) {
  return excerpt(slot.wanted) + (slot.fallback.empty() ? "" : " or " + excerpt(slot.fallback));
}

/// Nothing if the schema names no type of event.
std::optional<std::size_t> event_field_of(const Schema& schema) {
  const auto is_general = [](const FieldRequest& field) { return field.events.empty(); };
  if (schema.events.empty() && std::ranges::all_of(schema.fields, is_general)) return std::nullopt;
  if (schema.event_field >= schema.fields.size()) {
    throw std::invalid_argument("a schema that names types of event must have an event field");
  }
  return schema.event_field;
}

Role role_of(const FieldRequest& field) {
  if (field.optional) return Role::Optional;
  return field.events.empty() ? Role::Required : Role::OfEvents;
}

}  // namespace

Bindings::Bindings(const Schema& schema, const Messenger& messenger, bool is_part)
    : messenger_(messenger),
      clock_(schema.clock),
      fields_(schema.fields.size()),
      event_slot_(event_field_of(schema)),
      is_part_(is_part) {
  for (const FieldRequest& field : schema.fields) {
    slots_.push_back({role_of(field), field.name, field.fallback});
    slots_.back().declared = field.declared;
    slots_.back().advice = field.advice_if_absent;
    slots_.back().events = field.events;
  }
  if (clock_.needed) std::ranges::move(slots_for(clock_), std::back_inserter(slots_));
  clock_fields_ = slots_.size() - fields_;
  if (clock_.needed && clock_.source == ClockRequest::Source::Detect) {
    slots_.push_back({Role::ClockDate});
  }
  for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i].source = i;
  name_clock({});
}

void Bindings::adopt(Conventions conventions) {
  conventions_ = std::move(conventions);
  for (Slot& slot : slots_) follow(conventions_, slot);
}

std::optional<TimeUnit> Bindings::clock_unit() const {
  const bool is_known = std::ranges::count(conventions_.times, clock_name_) != 0;
  return is_known ? conventions_.unit : unit_in_name(clock_name_);
}

void Bindings::absorb(const Bindings& other) {
  for (std::size_t i = 0; i < slots_.size() && i < other.slots_.size(); ++i) {
    if (!slots_[i].name) slots_[i].name = other.slots_[i].name;
  }
  for (const std::string& name : other.seen_) {
    if (seen_.size() < kMostNamesRemembered && std::ranges::count(seen_, name) == 0) {
      seen_.push_back(name);
    }
  }
}

void Bindings::offer(std::span<const std::string> names, std::int64_t line) {
  for (const std::string& name : names) {
    if (seen_.size() < kMostNamesRemembered && !name.empty()) seen_.push_back(name);
  }
  const auto is_bound = [](const Slot& slot) { return slot.name.has_value(); };
  const bool had_clock = std::ranges::all_of(clock_slots(), is_bound);
  for (Slot& slot : slots_) {
    if (slot.role != Role::ClockDate || !had_clock) bind(slot, names, line);
  }
  for (Slot& slot : slots_) {
    if (slot.name) slot.source = *source_of(*slot.name);
  }
  if (first_offer_ || !had_clock) name_clock(names);
  if (first_offer_ && !clock_.needed) warn_of_absent_clock(names, line);
  first_offer_ = false;
}

void Bindings::bind(Slot& slot, std::span<const std::string> names, std::int64_t line) const {
  const Match match = best_match(slot, names);
  if (match.name == nullptr) return;
  const std::string& name = *match.name;
  if (slot.role == Role::ClockDate) {
    if (clock_slots().front().name) slot.name = name;
    return;
  }
  if (slot.may_move && match.rank == 0 && match.rival == nullptr) {
    slot.rank = 0;
    slot.may_move = false;
    const std::optional<std::string> former = std::exchange(slot.name, name);
    warn_of_unread(slot, *former, line);
    return;
  }
  if (slot.name) {
    if (match.rank <= slot.rank) {
      messenger_.fail(
          line, fmt::format("this row has {}, but earlier rows gave {} as {}; {}", excerpt(name),
                            describe_slot(slot), excerpt(*slot.name), remedy(slot, name)));
    }
    if (fold_name(name) == fold_name(*slot.name)) warn_of_unread(slot, name, line);
    return;
  }
  // By now the earlier rows have been timed by their numbers.
  if (slot.role == Role::DetectedClock && has_noted_rows_) {
    messenger_.fail(line,
                    fmt::format("this row has the time field {0}, but the first row has none; name "
                                "the clock with --time {0} and leave out the rows that lack it "
                                "with --skip-bad-rows or --where, or count rows with: time rows;",
                                excerpt(name)));
  }
  if (match.rival != nullptr) {
    messenger_.fail(
        line, *match.rival == name
                  ? fmt::format("two fields are named {}; rename one, or give a CSV's "
                                "columns other names with --columns",
                                excerpt(name))
                  : fmt::format("both {} and {} could be {}; {}", excerpt(name),
                                excerpt(*match.rival), describe_slot(slot), remedy(slot, name)));
  }
  // ParTraP's own traces give the type of event as `id`, so that is no news.
  const bool is_usual = event_slot_ && &slot == &slots_[*event_slot_];
  if (slot.role != Role::DetectedClock && match.rank >= kFallbackRank && !is_usual) {
    messenger_.note(fmt::format("there is no field {}, so {} is read in its place",
                                excerpt(slot.wanted), excerpt(name)));
  }
  slot.name = name;
  slot.rank = match.rank;
  slot.may_move = match.rank != 0 && !slot.events.empty();
}

void Bindings::warn_of_unread(const Slot& slot, const std::string& name, std::int64_t line) const {
  if (!slot.events.empty() && std::ranges::count(slots_, name, &Slot::wanted) != 0) return;
  messenger_.warn(line, fmt::format("{} is not read: {} is the one spelled {}", excerpt(name),
                                    describe_slot(slot), excerpt(*slot.name)));
}

void Bindings::note_rows(const CellTable& table) {
  has_noted_rows_ = has_noted_rows_ || table.rows != 0;
  for (Slot& slot : slots_) {
    for (std::size_t row = 0; slot.may_move && row < table.rows; ++row) {
      const Cell* const cells = table.row(row);
      const std::string_view type = cells[slots_[*event_slot_].source].text();
      slot.may_move = !cells[slot.source].is_given() || std::ranges::count(slot.events, type) == 0;
    }
  }
}

void Bindings::name_clock(std::span<const std::string> names) {
  clock_name_.clear();
  std::vector<Slot> parts = slots_for(clock_);
  if (clock_.needed) std::ranges::copy(clock_slots(), parts.begin());
  for (Slot& slot : parts) {
    follow(conventions_, slot);
    const Match match = best_match(slot, names);
    if (!clock_name_.empty()) clock_name_ += ", ";
    clock_name_ += slot.name.value_or(match.name != nullptr ? *match.name : slot.wanted);
  }
}

std::string Bindings::likely_date() const {
  if (const Slot* const date = date_slot()) return *date->name;
  if (clock_.source != ClockRequest::Source::Detect) return "";
  const auto name = std::ranges::find_if(seen_, suggests_date);
  return name != seen_.end() ? *name : "";
}

std::optional<std::string> Bindings::complain_of_clock() const {
  for (const Slot& slot : clock_slots()) {
    if (slot.name || slot.role != Role::DeclaredClock) continue;
    return "there is no field " + excerpt(slot.wanted) + " for the clock" + hint(slot);
  }
  return std::nullopt;
}

std::optional<std::size_t> Bindings::source_of(std::string_view name) const {
  const auto slot = std::ranges::find_if(slots_, [&](const Slot& s) { return s.name == name; });
  if (slot == slots_.end()) return std::nullopt;
  return slot - slots_.begin();
}

bool Bindings::matches(std::string_view name) const {
  return std::ranges::any_of(slots_, [&](const Slot& s) { return rank_of(s, name).has_value(); });
}

Bindings::Coverage Bindings::coverage(std::span<const std::string> names) const {
  Coverage coverage;
  for (const Slot& slot : slots_) {
    if (best_match(slot, names).name != nullptr) {
      ++coverage.matched;
    } else if (slot.role == Role::Required || slot.role == Role::DeclaredClock) {
      coverage.lacks_required = true;
    }
  }
  return coverage;
}

bool Bindings::leads_to_match(std::string_view name) const {
  const std::string prefix = fold_name(name) + '.';
  return std::ranges::any_of(slots_, [&](const Slot& slot) {
    return fold_name(slot.wanted).starts_with(prefix) ||
           fold_name(slot.fallback).starts_with(prefix);
  });
}

std::string Bindings::hint(const Slot& slot) const {
  if (const auto nearest = nearest_name(slot.wanted, seen_)) {
    return suggestion(*nearest) + slot.advice;
  }
  // `a-b` was read as a subtraction.
  const std::string start = slot.wanted + '-';
  const auto whole =
      std::ranges::find_if(seen_, [&](const std::string& name) { return name.starts_with(start); });
  return (whole != seen_.end() ? suggestion(*whole) : names_seen()) + slot.advice;
}

std::string Bindings::names_seen() const {
  return seen_.empty() ? "" : "; the trace has " + listing(seen_);
}

void Bindings::warn_of_unseen(std::int64_t rows) const {
  for (const Slot& slot : slots_) {
    if (slot.name || slot.role != Role::Required) continue;
    messenger_.warn(Messenger::kNoLine,
                    fmt::format("there is no field {} in the first {}{}", wanted_names(slot),
                                rows == 1 ? "row" : fmt::format("{} rows", rows), hint(slot)));
  }
}

void Bindings::require_all(std::int64_t line) const {
  if (const auto complaint = complain_of_clock()) messenger_.fail(line, *complaint);
  if (is_part_) return;
  for (const Slot& slot : slots_) {
    if (slot.name || slot.role != Role::Required) continue;
    messenger_.fail(line, "there is no field " + wanted_names(slot) + hint(slot));
  }
  warn_of_absent(line);
}

void Bindings::warn_of_absent(std::int64_t line) const {
  const std::span<const Slot> fields = slots().first(fields_);
  const auto is_bound = [](const Slot& slot) { return slot.name.has_value(); };
  if (!fields.empty() && std::ranges::none_of(fields, is_bound)) {
    messenger_.warn(line,
                    "none of the specification's fields is in this trace, so check that it "
                    "is the right file, and CSV with a header or JSON with an object for "
                    "each row" +
                        names_seen());
  }
  // A name that another field reads is not a misspelling of this one.
  std::vector<std::string> unused = seen_;
  std::erase_if(unused, [&](const std::string& name) { return source_of(name).has_value(); });
  for (const Slot& slot : fields) {
    if (slot.name || slot.role == Role::OfEvents) continue;
    const std::optional<std::string> nearest = nearest_name(slot.wanted, unused);
    if (!nearest && !slot.declared) continue;
    messenger_.warn(line, fmt::format("there is no field {}, so it is always missing{}",
                                      wanted_names(slot), nearest ? suggestion(*nearest) : ""));
  }
}

void Bindings::warn_of_absent_clock(std::span<const std::string> names, std::int64_t line) const {
  for (const Slot& slot : slots_for(clock_)) {
    if (slot.role != Role::DeclaredClock || best_match(slot, names).name != nullptr) continue;
    messenger_.warn(line,
                    fmt::format("there is no field {} for the clock, though no property needs it{}",
                                excerpt(slot.wanted), hint(slot)));
  }
}

}  // namespace vigil::trace
