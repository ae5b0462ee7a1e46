// The part of an Archive that stores what is remembered of rows.
#include <algorithm>
#include <bit>
#include <utility>

#include "vigil/run/stored/archive.h"

namespace vigil::run {
namespace {

constexpr std::size_t kMostRowsAside = std::size_t{1} << 24;

}  // namespace

Json Archive::save(const History& history, const Monitor& monitor) {
  Json json;
  json["reordered"] = history.reordered_;
  json["last"] = stored(history.last_);
  json["origins"] = save(history.origins_);
  if (history.prune_above_ != SIZE_MAX) json["prune_above"] = history.prune_above_;
  json["horizon"] = history.horizon_.passed;
  json["next_horizon"] = history.horizon_.next;
  json["next_horizon_time"] = history.horizon_.next_time;
  if (!history.unkeyed_.properties_.empty()) json["unkeyed"] = save(history.unkeyed_, monitor);
  if (!history.keyed_.properties_.empty()) json["keyed"] = save(history.keyed_, monitor);
  return json;
}

void Archive::restore(const Json& json, History& history) {
  json.at("reordered").get_to(history.reordered_);
  history.last_ = witness_in(json.at("last"), *history.plan_);
  restore(json.at("origins"), history.origins_);
  if (history.prune_above_ != SIZE_MAX) {
    history.prune_above_ = json.value("prune_above", history.prune_above_);
  }
  json.at("horizon").get_to(history.horizon_.passed);
  json.at("next_horizon").get_to(history.horizon_.next);
  json.at("next_horizon_time").get_to(history.horizon_.next_time);
  const RowNumber rows = history.last_.position == kNoRow ? 0 : history.last_.position + 1;
  restore(json.value("unkeyed", Json()), rows, history.unkeyed_);
  restore(json.value("keyed", Json()), rows, history.keyed_);
}

Json Archive::save(const Origins& origins) {
  Json json;
  // Of each: how far it starts from the one before, its length, its first row less its position,
  // its first line, and the lines from each row to the next.
  Bytes runs;
  for (RowNumber last = 0; const Origins::Run& run : origins.runs_) {
    for (const std::int64_t number : {run.position - last, run.end - run.position,
                                      run.first.row - run.position, run.first.line, run.stride}) {
      pack_number(number, runs);
    }
    last = run.position;
  }
  json["runs"] = Json::binary(std::move(runs));
  // Of each: its position and length, and then its rows less their positions, and its lines less
  // their rows. Those are each the least, a width, and a text of that many bytes for each row's
  // excess, low byte first.
  Bytes blocks;
  for (const Origins::Block& block : origins.blocks_) {
    pack_number(block.position, blocks);
    pack_number(block.end - block.position, blocks);
    for (const Origins::PackedNumbers* numbers : {&block.rows, &block.lines}) {
      pack_number(numbers->least_, blocks);
      pack_number(static_cast<std::int64_t>(numbers->width_), blocks);
      const auto* chars = reinterpret_cast<const char*>(numbers->bytes_.data());
      pack_value(std::string_view(chars, numbers->bytes_.size()), blocks);
    }
  }
  json["blocks"] = Json::binary(std::move(blocks));
  return json;
}

void Archive::restore(const Json& json, Origins& origins) {
  RowNumber position = 0;
  for (Unpacker in(json.at("runs").get_binary()); !in.is_done();) {
    position += in.number();
    origins.runs_.push_back(
        {position, position + in.number(), {position + in.number(), in.number()}, in.number()});
  }
  for (Unpacker in(json.at("blocks").get_binary()); !in.is_done();) {
    position = in.number();
    const RowNumber length = in.number();
    const auto unpack = [&] {
      Origins::PackedNumbers numbers;
      numbers.least_ = in.number();
      numbers.width_ = static_cast<std::size_t>(in.number());
      const Kept kept = in.value();
      const Value bytes = kept.value();
      require_sound(bytes.tag == Tag::Text && numbers.width_ <= 8 && std::in_range<int>(length) &&
                    bytes.size == numbers.width_ * static_cast<std::size_t>(length));
      numbers.bytes_.assign(bytes.chars, bytes.chars + bytes.size);
      return numbers;
    };
    origins.blocks_.push_back({position, position + length, unpack(), unpack()});
  }
}

/// Only the rows that the monitor refers to are stored. Of the others there is the room that they
/// took, so that later rows are kept and dropped just as they would have been.
Json Archive::save(const Keeper& keeper, const Monitor& monitor) {
  std::vector<RowNumber> wanted;
  for (const std::size_t property : keeper.properties_) monitor.undecided(property, 0, wanted);
  std::erase(wanted, kNoRow);
  std::ranges::sort(wanted);
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());

  std::vector<RowNumber> positions;
  Bytes rows;
  auto kept = keeper.positions_.begin();
  for (const RowNumber row : wanted) {
    while (kept != keeper.positions_.end() && *kept < row) ++kept;
    const RowNumber offset = row - keeper.swept_at_;
    if (offset >= 0 && std::cmp_less(offset, keeper.aside_.size())) {
      pack_row(keeper.aside_, static_cast<std::size_t>(offset), rows);
    } else if (kept != keeper.positions_.end() && *kept == row) {
      pack_row(keeper.kept_, static_cast<std::size_t>(kept - keeper.positions_.begin()), rows);
    } else {
      continue;
    }
    positions.push_back(row);
  }
  Json json;
  json["fields"] = fields_of(keeper.kept_);
  json["has_times"] = keeper.kept_.keeps_time_;
  json["positions"] = Json::binary(packed_series(positions));
  json["rows"] = Json::binary(std::move(rows));
  json["kept_bytes"] = keeper.kept_.bytes();
  json["aside_rows"] = keeper.aside_.size();
  json["aside_bytes"] = keeper.aside_.bytes();
  json["swept_at"] = keeper.swept_at_;
  json["sweep_cost"] = keeper.sweep_cost_;
  json["credit"] = keeper.credit_;
  return json;
}

void Archive::restore(const Json& json, RowNumber rows, Keeper& keeper) {
  // Where other values were kept, as with another --show, a report says less of the earlier rows.
  if (json.is_null() || keeper.properties_.empty() ||
      json.at("fields") != fields_of(keeper.kept_) ||
      json.at("has_times") != keeper.kept_.keeps_time_) {
    keeper.swept_at_ = rows;
    return;
  }
  json.at("swept_at").get_to(keeper.swept_at_);
  json.at("sweep_cost").get_to(keeper.sweep_cost_);
  json.at("credit").get_to(keeper.credit_);
  const auto aside = json.at("aside_rows").get<std::size_t>();
  require_sound(keeper.swept_at_ >= 0 && keeper.swept_at_ <= rows && aside <= kMostRowsAside &&
                std::cmp_less_equal(aside, rows - keeper.swept_at_));
  Unpacker in(json.at("rows").get_binary());
  for (RowNumber last = -1; const RowNumber row : series_in(json.at("positions").get_binary())) {
    require_sound(std::exchange(last, row) < row);
    const RowNumber offset = row - keeper.swept_at_;
    if (offset >= 0 && std::cmp_less(offset, aside)) {
      while (std::cmp_less(keeper.aside_.size(), offset)) unpack_row(nullptr, keeper.aside_);
      unpack_row(&in, keeper.aside_);
    } else {
      unpack_row(&in, keeper.kept_);
      keeper.positions_.push_back(row);
    }
  }
  while (keeper.aside_.size() < aside) unpack_row(nullptr, keeper.aside_);
  pad(json.at("kept_bytes"), keeper.kept_);
  pad(json.at("aside_bytes"), keeper.aside_);
}

Json Archive::fields_of(const RowStore& store) {
  Json fields = Json::array();
  for (const RowStore::Column& column : store.columns_) fields.push_back(column.field);
  return fields;
}

void Archive::pack_row(const RowStore& store, std::size_t index, Bytes& bytes) {
  if (store.keeps_time_) pack_number(store.times_[index], bytes);
  for (const RowStore::Column& column : store.columns_) {
    pack_value(store.value(column, index), bytes);
  }
}

void Archive::unpack_row(Unpacker* in, RowStore& store) {
  if (store.keeps_time_) store.times_.push_back(in != nullptr ? in->number() : 0);
  for (RowStore::Column& column : store.columns_) {
    const Kept kept = in != nullptr ? in->value() : Kept();
    const Value value = kept.value();
    column.tags.push_back(value.tag);
    column.payloads.push_back(value.tag >= Tag::Text ? store.pack(value)
                              : value.tag == Tag::Float
                                  ? std::bit_cast<std::uint64_t>(value.real)
                                  : static_cast<std::uint64_t>(value.integer));
  }
  ++store.size_;
}

void Archive::pad(const Json& bytes, RowStore& store) {
  store.padding_ = std::max(bytes.get<std::size_t>(), store.bytes()) - store.bytes();
}

}  // namespace vigil::run
