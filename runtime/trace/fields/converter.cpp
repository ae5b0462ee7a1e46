#include "vigil/trace/fields/converter.h"

namespace vigil::trace {

Converter::Converter(const Input& input, std::size_t most_rows)
    : input_(input),
      fields_(input.schema.fields),
      event_field_(input.bindings.event_slot()),
      doubts_(fields_.begin(), fields_.end()),
      members_(fields_.begin(), fields_.end()),
      store_(fields_.size(), most_rows) {
  for (const FieldRequest& field : fields_) quick_.emplace_back(field, input.fast_path);
  if (event_field_) all_.push_back(*event_field_);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (i != event_field_) all_.push_back(i);
  }
}

void Converter::convert(Selection& rows, std::span<const std::size_t> fields) {
  do {
    skipped_.clear();
    for (const std::size_t field : fields) rows.cut(convert_field(rows.table(), field));
  } while (rows.drop({}, skipped_));
}

void Converter::convert_all(Selection& rows) {
  convert(rows, all_);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    doubts_[i].raise(rows.table(), input_.bindings.slots()[i], columns()[i], own_rows(i),
                     input_.messenger);
    members_[i].take({rows.table().lines.data(), rows.table().rows}, columns()[i], own_rows(i));
  }
}

std::vector<LaneTerms::Suspects> Converter::suspects() const {
  std::vector<LaneTerms::Suspects> all;
  all.reserve(doubts_.size());
  for (const Doubts& doubts : doubts_) all.push_back(doubts.suspects());
  return all;
}

void Converter::pass(const Batch& batch) {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    members_[i].take({batch.lines, batch.size}, batch.columns[i], own_rows(i, batch.columns));
  }
}

void Converter::warn_of_members(const std::string& extent) {
  for (Members& members : members_) members.warn_of_unseen(input_.messenger, extent);
}

std::optional<RowFault> Converter::convert_field(CellTable& table, std::size_t i) {
  const FieldRequest& field = fields_[i];
  const Bindings::Slot& slot = input_.bindings.slots()[i];
  std::optional<RowFault> fault =
      convert_column(table, slot, quick_[i], own_rows(i), json_, store_.writer(i),
                     input_.discards.skips_bad_rows() ? &skipped_ : nullptr);
  if (fault && field.type == FieldType::Number && !field.events.empty() &&
      slot.name == input_.bindings.clock_name()) {
    fault->message +=
        "; to bound the time between two events, use 'within', as in: A followed_by B within 2s";
  }
  return fault;
}

OwnRows Converter::own_rows(std::size_t field, std::span<const Column> of) const {
  if (!event_field_ || field == event_field_) return {};
  return {fields_[field].events, of[*event_field_]};
}

}  // namespace vigil::trace
