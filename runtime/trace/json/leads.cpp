#include "vigil/trace/json/leads.h"

#include <cstring>

#include "vigil/trace/json/scan.h"
#include "vigil/trace/json/tokens.h"

namespace vigil::trace {
namespace {

constexpr std::size_t kMostLeads = 1024;
constexpr int kDeepestPlace = 16;

}  // namespace

Leads::Leads(const KeyTree& keys, bool in_array)
    : keys_(keys),
      in_array_(in_array),
      leads_(1),
      table_(std::size_t{1} << kTableBits, &leads_.front()) {
  add_object(&keys.root(), nullptr, 1);
}

Lead* Leads::find(const char* at, Place* place) {
  std::size_t size = 0;
  while (size < ShortText::kLongest && at[size] != ':' && at[size] != '\n') ++size;
  std::size_t i = hash(at, size, place);
  for (; table_[i] != &leads_.front(); i = (i + 1) % table_.size()) {
    Lead& known = *table_[i];
    if (known.from == place && std::memcmp(at, known.text.data(), known.text.size()) == 0) {
      return &known;
    }
  }
  Lead lead;
  if (leads_.size() == kMostLeads || !parse(at, place, lead)) return nullptr;
  lead.from = place;
  if (lead.text.size() <= ShortText::kLongest) {
    lead.pattern = ShortText(lead.text);
    lead.confirmed_at = place;
  }
  lead.pattern.size = static_cast<std::uint32_t>(lead.text.size());
  ++place->leads;
  return table_[i] = &leads_.emplace_back(std::move(lead));
}

std::vector<Member> Leads::members_of(const char* line) {
  std::vector<Member> members;
  const char* at = line;
  for (Place* place = start(); place != nullptr;) {
    Lead* const lead = find(at, place);
    if (lead == nullptr) return {};
    at += lead->text.size();
    place = lead->to;
    if (place != nullptr) at = skip_blanks(at);
    const char* const value = at;
    if (place != nullptr && *at == '{' && entrance(*lead) != nullptr) {
      place = lead->inner;
    } else if (place != nullptr) {
      if (*at == '{' && lead->leads_on) return {};
      Cell cell;
      at = scan_json_value(at, place->depth, cell, arena_);
    }
    members.push_back({lead, {value, at}});
  }
  arena_.clear();
  return members;
}

const char* Leads::end_of_line(const char* at) const {
  at = skip_blanks(at);
  if (in_array_) {
    if (*at != ',') return nullptr;
    at = skip_blanks(at + 1);
  }
  return *at == '\n' ? at + 1 : nullptr;
}

bool Leads::parse(const char* at, Place* place, Lead& lead) {
  const char* const start = at;
  const auto ends_at = [&](const char* end) {
    lead.text.assign(start, end);
    return lead.text.size() <= kPadding;
  };
  at = skip_blanks(at);
  bool needs_comma = true;
  if (place->inside != nullptr) {
    if (*at != '{') return false;
    at = skip_blanks(at + 1);
    place = place->inside;
    needs_comma = false;
  }
  for (; *at == '}'; needs_comma = true) {
    at = skip_blanks(at + 1);
    place = place->outer;
    if (place != nullptr) continue;
    lead.chore = Lead::chore_for(Expected::Nothing, false);
    at = end_of_line(at);
    return at != nullptr && ends_at(at);
  }
  if (needs_comma) {
    if (*at != ',') return false;
    at = skip_blanks(at + 1);
  }
  arena_.clear();
  Cell name;
  at = *at == '"' ? scan_json_value(at, place->depth, name, arena_) : nullptr;
  if (at == nullptr) return false;
  at = skip_blanks(at);
  lead.to = place;
  return *at == ':' && ends_at(skip_blanks(at + 1)) && bind(name.text(), lead);
}

bool Leads::bind(std::string_view name, Lead& lead) {
  Place* const place = lead.to;
  const Key* key = nullptr;
  if (place->key != nullptr) {
    key = keys_.find(*place->key, name);
    if (key == nullptr) return false;
    lead.slot = key->slot;
    lead.leads_on = key->leads_on;
  }
  if (lead.leads_on) {
    const std::uint64_t fresh = std::uint64_t{1} << (63 - claims_.size() % 64);
    lead.claim = claims_.try_emplace(key, fresh).first->second;
  }
  if (lead.slot != Key::kUnused) {
    lead.claim |= std::uint64_t{1} << (lead.slot % 64);
  } else if (place->depth < kDeepestPlace) {
    Place*& inner = objects_[{place, std::string(name)}];
    if (inner == nullptr)
      inner = add_object(lead.leads_on ? key : nullptr, place, place->depth + 1);
    lead.inner = inner;
  }
  return true;
}

Place* Leads::add_object(const Key* key, Place* outer, int depth) {
  Place& brace = places_.emplace_back(key, outer, nullptr, depth);
  brace.inside = &places_.emplace_back(key, outer, nullptr, depth);
  return &brace;
}

}  // namespace vigil::trace
