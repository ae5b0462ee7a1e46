#include "vigil/run/stored/archive.h"

#include <utility>

#include "vigil/run/stored/checksum.h"

namespace vigil::run {
namespace {

constexpr std::string_view kKind = "vigil session ";
constexpr std::string_view kVersion = "1\n";

std::string_view body_of(std::string_view saved) {
  require_sound(saved.starts_with(kKind) && saved.size() >= kKind.size() + kSumBytes);
  std::string_view body = saved.substr(0, saved.size() - kSumBytes);
  require_sound(saved.ends_with(sum_of(body)));
  body.remove_prefix(kKind.size());
  if (!body.starts_with(kVersion)) throw BadState("the state was saved by a later vigil");
  return body.substr(kVersion.size());
}

template <class Parts>
Json names_of(const Parts& parts) {
  Json names = Json::array();
  for (const auto& part : parts) names.push_back(stored_text(part.name));
  return names;
}

Json stored_ranges(std::span<const TickRange> ranges) {
  Json all = Json::array();
  for (const TickRange range : ranges) all.push_back(Json::array({range.lower, range.upper}));
  return all;
}

}  // namespace

std::string Session::save() const {
  std::string bytes = std::string(kKind).append(kVersion);
  Json::to_cbor(Archive::save(*driver_), bytes);
  bytes += sum_of(bytes);
  return bytes;
}

void Session::restore(std::string_view saved) {
  const std::string_view body = body_of(saved);
  try {
    Archive::restore(Json::from_cbor(body.begin(), body.end()), *driver_);
  } catch (const Json::exception&) {
    require_sound(false);
  }
}

Json Archive::save(const Driver& driver) {
  if (driver.has_stopped()) throw BadState("a check that has stopped cannot be saved");
  Json json;
  json["properties"] = names_of(driver.plan_.properties);
  json["fields"] = names_of(driver.plan_.schema.fields);
  json["ranges"] = stored_ranges(driver.result_.ranges);
  json["rows"] = driver.result_.rows;
  json["now"] = driver.now_;
  if (driver.result_.rotations) json["rotations"] = *driver.result_.rotations;
  json["monitor"] = stored_text(driver.monitor_->save());
  json["history"] = save(driver.history_, *driver.monitor_);
  Json& accounts = json["accounts"] = Json::array();
  for (std::size_t i = 0; i < driver.plan_.properties.size(); ++i) {
    Json& account = accounts.emplace_back(save(driver.tally_.accounts_[i]));
    account["keyless"] = static_cast<bool>(driver.keyless_[i]);
    account["excused"] = driver.excuses_[i];
    if (!driver.told_.empty())
      account["told"] = Json::binary(packed_series(driver.told_[i].left()));
  }
  return json;
}

void Archive::restore(const Json& json, Driver& driver) {
  const Plan& plan = driver.plan_;
  TraceResult& result = driver.result_;
  if (driver.history_.last_position() != kNoRow) {
    throw BadState("a state can be restored only before the first row");
  }
  if (json.at("properties") != names_of(plan.properties) ||
      json.at("fields") != names_of(plan.schema.fields)) {
    throw BadState("the saved state is that of other properties or fields");
  }
  if (json.at("ranges") != stored_ranges(result.ranges)) {
    throw BadState("the saved state has other time bounds, or is on another clock");
  }
  const auto rows = json.at("rows").get<std::int64_t>();
  restore(json.at("history"), driver.history_);
  require_sound(rows >= 0 && driver.history_.last_position() == (rows == 0 ? kNoRow : rows - 1));
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    const Json& account = json.at("accounts").at(i);
    restore(account, plan, driver.tally_.accounts_[i]);
    driver.keyless_[i] = driver.keyless_[i] && account.at("keyless").get<bool>();
    account.at("excused").get_to(driver.excuses_[i]);
    if (!account.contains("told")) continue;
    driver.told_.resize(plan.properties.size());
    driver.told_[i] = Told(series_in(account["told"].get_binary()));
  }
  json.at("now").get_to(driver.now_);
  driver.monitor_->restore(text_in(json.at("monitor")));
  driver.last_read_ = rows == 0 ? 0 : rows - 1;
  result.rows = rows;
  if (json.contains("rotations")) result.rotations = json["rotations"].get<std::size_t>();
}

Json Archive::save(const Tally::Account& account) {
  Json json;
  json["violations"] = account.violations;
  json["least_dropped"] = account.few.least_dropped_;
  Json& findings = json["findings"] = Json::array();
  for (const auto& entry : account.few.entries_) findings.push_back(stored(entry.second));
  if (account.whole) json["derivation"] = stored(*account.whole);
  Bytes keys;  // Of each: its text, its violations, and the row and the line of the first.
  for (const auto& [key, count] : account.keys) {
    pack_value(std::string_view(key), keys);
    for (const std::int64_t number : {count.violations, count.first.row, count.first.line}) {
      pack_number(number, keys);
    }
  }
  json["keys"] = Json::binary(std::move(keys));
  return json;
}

void Archive::restore(const Json& json, const Plan& plan, Tally::Account& account) {
  json.at("violations").get_to(account.violations);
  FirstFew& few = account.few;
  json.at("least_dropped").get_to(few.least_dropped_);
  for (const Json& entry : json.at("findings")) {
    Finding finding = finding_in(entry, plan);
    const RowNumber row = finding.at.row;
    // Fewer may be wanted now.
    if (few.entries_.size() == few.most_) {
      few.least_dropped_ = row;
      break;
    }
    few.latest_ = &few.entries_.emplace(row, std::move(finding)).first->second;
  }
  require_sound(few.entries_.empty() == (account.violations == 0));
  if (json.contains("derivation")) account.whole = derivation_in(json["derivation"], plan);
  for (Unpacker in(json.at("keys").get_binary()); account.by_key && !in.is_done();) {
    const Kept key = in.value();
    require_sound(key.value().tag == Tag::Text);
    account.keys.emplace(key.value().text(), Tally::Count{in.number(), {in.number(), in.number()}});
  }
}

}  // namespace vigil::run
