#include "vigil/view/excerpts.h"

#include <algorithm>
#include <set>
#include <utility>

#include "vigil/report/wording.h"

namespace vigil::view {
namespace {

void add_around(RowNumber position, RowNumber reach, std::set<RowNumber>& positions) {
  for (RowNumber i = std::max<RowNumber>(position - reach, 0); i <= position + reach; ++i) {
    positions.insert(i);
  }
}

Excerpt excerpt_of(const run::Plan& plan, const run::TraceResult& result, std::size_t property,
                   const run::Finding& finding) {
  Excerpt excerpt{&finding, report::entry_for(plan, result, property, finding)};
  const RowNumber own = finding.at.position;
  std::set<RowNumber> rows(excerpt.entry.cited.begin(), excerpt.entry.cited.end());
  add_around(own, 2, rows);
  if (finding.decider && finding.decider->position != own) {
    excerpt.decider = finding.decider->position;
    add_around(*excerpt.decider, 1, rows);
  }
  if (finding.last && finding.count > 1) {
    excerpt.last = own + finding.count - 1;
    rows.insert(*excerpt.last);
  }
  excerpt.rows.assign(rows.begin(), rows.end());
  return excerpt;
}

std::optional<std::string> cell_text(Value value) {
  constexpr std::size_t kLongestCell = 200;
  if (value.is_missing()) return std::nullopt;
  if (value.tag != Tag::Text) return report::shown(value);
  const std::string_view text = value.text();
  if (text.size() <= kLongestCell) return std::string(text);
  std::size_t end = kLongestCell;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "…";
}

}  // namespace

Excerpts excerpts_of(const run::Plan& plan, const run::TraceResult& result) {
  Excerpts excerpts(plan.properties.size());
  for (std::size_t i = 0; i < excerpts.size(); ++i) {
    // Under an upper bound, it is the obligations that were met that are too many.
    const std::optional<ShareBound>& bound = plan.properties[i].probability;
    if (bound && bound->relation < ShareBound::Relation::AtLeast) continue;
    for (const run::Finding& finding : result.properties[i].shown) {
      excerpts[i].push_back(excerpt_of(plan, result, i, finding));
    }
  }
  return excerpts;
}

std::vector<RowNumber> pins_of(const Excerpts& excerpts, std::size_t most) {
  constexpr std::size_t kWidestReach = 50;
  std::set<RowNumber> centres;
  for (const std::vector<Excerpt>& of_property : excerpts) {
    for (const Excerpt& excerpt : of_property) {
      centres.insert(
          {excerpt.finding->at.position, excerpt.decider.value_or(excerpt.finding->at.position)});
    }
  }
  if (centres.empty() || centres.size() > most) return {};
  const std::size_t reach = std::min(kWidestReach, (most / centres.size() - 1) / 2);
  std::set<RowNumber> pins;
  for (const RowNumber centre : centres) add_around(centre, static_cast<RowNumber>(reach), pins);
  return {pins.begin(), pins.end()};
}

QuotedRows::QuotedRows(const Excerpts& excerpts) {
  for (const std::vector<Excerpt>& of_property : excerpts) {
    for (const Excerpt& excerpt : of_property) {
      for (const RowNumber position : excerpt.rows) rows_.try_emplace(position);
    }
  }
}

void QuotedRows::read(const trace::Batch& batch) {
  for (auto wanted = rows_.lower_bound(batch.first); wanted != rows_.end(); ++wanted) {
    const auto i = static_cast<std::size_t>(wanted->first - batch.first);
    if (i >= batch.size) return;
    QuotedRow row{batch.file_rows != nullptr ? batch.file_rows[i] : wanted->first, batch.lines[i],
                  batch.times[i]};
    for (const trace::Column& column : batch.columns) row.cells.push_back(cell_text(column[i]));
    wanted->second = std::move(row);
  }
}

const QuotedRow* QuotedRows::find(RowNumber position) const {
  const auto found = rows_.find(position);
  return found != rows_.end() && found->second ? &*found->second : nullptr;
}

}  // namespace vigil::view
