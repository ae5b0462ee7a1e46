#include "vigil/run/history.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "vigil/run/retrace.h"

namespace vigil::run {
namespace {

constexpr std::size_t kLeastOriginsPruned = 256;

/// The fields that an explanation may show of a row that an earlier batch held. Without keys, a
/// field that is never wanted costs next to nothing, so all are taken.
std::vector<std::size_t> fields_shown_late(const Plan& plan, const Property& property) {
  if (property.root) {
    // Notes bring their own values. The reference evaluator gives none, and its plan says Tables.
    const Root::Strategy strategy = property.root->strategy;
    if (strategy == Root::Strategy::Automata) return fields_retraced(plan, *property.root);
    return strategy == Root::Strategy::Tables ? property.fields : std::vector<std::size_t>();
  }
  const auto looks_ahead = [](const auto& part) { return part && part->looks_ahead; };
  const bool put_off = property.needs_close || looks_ahead(property.trigger) ||
                       looks_ahead(property.opens) || looks_ahead(property.closes);
  if (!property.per) return property.fields;
  std::vector<std::size_t> fields;
  if (!put_off && !property.demand.looks_ahead) return fields;
  const auto add = [&](const std::optional<Phrase>& phrase) {
    if (!phrase) return;
    fields.insert(fields.end(), phrase->fields.begin(), phrase->fields.end());
  };
  add(property.trigger);
  if (property.at_first_row) add(property.opens);
  if (!put_off) return fields;
  add(property.demand);
  add(property.subject);
  add(property.barrier);
  add(Phrase{"", property.demand.later_fields});
  return fields;
}

/// Whether the times of other rows than a violation's own are shown.
bool has_clues(const Property& property) {
  if (const std::optional<Root>& root = property.root) {
    const auto is_clue = [](Root::Row row) { return row >= Root::Row::Opening; };
    return root->is_timed && std::ranges::any_of(root->rows, is_clue);
  }
  return property.opens || property.needs_close || property.shape == Property::Shape::Recalls;
}

/// Tables keep no list of the rows that they may yet name, so all are kept that are not too old.
std::optional<Ticks> reach_of_tables(const Plan& plan, std::span<const TickRange> ranges) {
  std::optional<Ticks> reach;
  for (const Property& property : plan.properties) {
    if (!property.root || property.root->strategy > Root::Strategy::Prompt) continue;
    const Claim& claim = plan.claims[property.root->claim];
    const bool is_judged_as_it_comes = property.root->strategy == Root::Strategy::Prompt &&
                                       claim.kind == Claim::Kind::Before &&
                                       claim.events.front().members.size() == 1;
    reach =
        std::max(reach.value_or(0), is_judged_as_it_comes ? ranges[claim.within].upper : kNever);
  }
  return reach;
}

Keeper keeper_for(const Plan& plan, bool keyed, bool explains) {
  std::vector<std::size_t> properties;
  std::set<std::size_t> fields;
  bool keeps_time = false;
  for (std::size_t i = 0; explains && i < plan.properties.size(); ++i) {
    const Property& property = plan.properties[i];
    if (property.per.has_value() != keyed) continue;
    const std::vector<std::size_t> shown = fields_shown_late(plan, property);
    if (shown.empty() && !has_clues(property)) continue;
    properties.push_back(i);
    fields.insert(shown.begin(), shown.end());
    keeps_time = keeps_time || has_clues(property);
  }
  return {std::move(properties), keyed,
          RowStore(plan.schema, {fields.begin(), fields.end()}, keeps_time)};
}

}  // namespace

History::History(const Plan& plan, std::span<const TickRange> ranges, bool explains)
    : plan_(&plan),
      explains_(explains),
      reach_(reach_of_tables(plan, ranges)),
      origins_(reach_.has_value()),
      prune_above_(reach_ == kNever ? SIZE_MAX : kLeastOriginsPruned),
      unkeyed_(keeper_for(plan, false, explains)),
      keyed_(keeper_for(plan, true, explains)) {}

void History::begin(const trace::Batch& batch) {
  batch_ = &batch;
  reordered_ = reordered_ || batch.file_rows != nullptr;
  least_file_row_ = batch.file_rows != nullptr && batch.size > 0
                        ? std::ranges::min(std::span(batch.file_rows, batch.size))
                        : batch.first;
  origins_.add(batch);
}

void History::retire(const Monitor& monitor) {
  unkeyed_.take(*batch_, monitor);
  keyed_.take(*batch_, monitor);
  const RowNumber last = batch_->first + static_cast<RowNumber>(batch_->size) - 1;
  copy(last_, last, origin(last).value());
  batch_ = nullptr;
  if (reach_ && last_.time - horizon_.next_time > *reach_) {
    horizon_ = {horizon_.next, last, last_.time};
  }
  if (origins_.entries() > prune_above_) prune_origins(monitor);
}

void History::recall(std::size_t property, RowNumber position, Origin place,
                     Witness& witness) const {
  if (in_batch(position)) return copy(witness, position, place);
  if (position == last_.position) {
    witness = last_;
    return;
  }
  witness = {position, place.row, place.line};
  (plan_->properties[property].per ? keyed_ : unkeyed_).fill(witness);
}

Segment History::segment(RowNumber from, RowNumber end) const {
  Segment segment{from, end};
  if (from != kNoRow) segment.first = origin(from);
  if (end != kNoRow && end > 0) segment.last = origin(end - 1);
  return segment;
}

void History::copy(Witness& witness, RowNumber position, Origin place) const {
  const auto i = static_cast<std::size_t>(position - batch_->first);
  witness.position = position;
  witness.row = place.row;
  witness.line = place.line;
  witness.time = batch_->times[i];
  witness.has_time = true;
  witness.values.resize(explains_ ? batch_->columns.size() : 0);
  for (const trace::Column* column = batch_->columns.data();
       std::optional<Kept> & kept : witness.values) {
    (kept ? *kept : kept.emplace()).keep((*column++)[i]);
  }
}

void History::prune_origins(const Monitor& monitor) {
  std::int64_t keys = 0;
  for (std::size_t i = 0; i < plan_->properties.size(); ++i) keys += monitor.live_keys(i);
  if (std::cmp_less(origins_.entries(), keys / 4)) return;
  std::vector<RowNumber> undecided;
  for (std::size_t i = 0; i < plan_->properties.size(); ++i) monitor.undecided(i, 0, undecided);
  std::erase(undecided, kNoRow);
  // A segment of a claim begins or ends next to such a row.
  for (std::size_t i = plan_->claims.empty() ? 0 : undecided.size(); i-- > 0;) {
    undecided.insert(undecided.end(), {undecided[i] - 1, undecided[i] + 1});
  }
  if (!plan_->claims.empty()) undecided.push_back(0);
  std::ranges::sort(undecided);
  origins_.keep_only(undecided, reach_ ? horizon_.passed : kNoRow);
  prune_above_ = origins_.entries() + std::max(undecided.size(), kLeastOriginsPruned);
}

}  // namespace vigil::run
