// Saves and restores a table: its length, then each entry's row, time and cells. See archive.h.
#ifndef VIGIL_MONITOR_TABLE_ARCHIVE_H
#define VIGIL_MONITOR_TABLE_ARCHIVE_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "event_table.h"
#include "kept_archive.h"

namespace vigil {
namespace detail {

inline void save_table(Archive& archive, const EventTable& table) {
  std::size_t size = 0;
  table.each([&](EventTable::Stamp, const Value*) { ++size; });
  archive.length(size);
  table.each([&](EventTable::Stamp stamp, const Value* cells) {
    archive(stamp.row, stamp.time);
    for (std::size_t i = 0; i < table.width(); ++i) save_value(archive, cells[i]);
  });
}

}  // namespace detail

inline void transfer(Archive& archive, EventTable& table) {
  if (archive.mode() == Archive::Mode::Save) return detail::save_table(archive, table);
  const bool loads = archive.mode() == Archive::Mode::Load;
  if (loads) table.clear();
  std::vector<Kept> owners(table.width());
  std::vector<Value> cells(table.width());
  for (std::size_t left = archive.length(0); left > 0 && archive.status() == Status::Ok; --left) {
    EventTable::Stamp stamp{};
    archive(stamp.row, stamp.time);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      owners[i] = detail::read_value(archive, 0);
      cells[i] = owners[i].value();
    }
    if (loads) table.append(stamp, cells.data());
  }
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_TABLE_ARCHIVE_H
