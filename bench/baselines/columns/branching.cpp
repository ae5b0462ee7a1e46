#include <vector>

#include "baselines/columns/monitors.h"

namespace vigil::bench::by_hand::branching {

Found absence(const Task& task) {
  Found found;
  bool is_inside = false;
  for (const trace::Batch& batch : task.batches) {
    const Tag* q = batch.columns[task.columns[0]].tags;
    const Tag* r = batch.columns[task.columns[1]].tags;
    const Tag* p = batch.columns[task.columns[2]].tags;
    for (std::size_t i = 0; i < batch.size; ++i) {
      if (!is_inside && q[i] != Tag::True) continue;
      is_inside = r[i] != Tag::True;
      if (p[i] == Tag::True && is_inside) [[unlikely]] {
        blame(found, row_at(batch, i));
      }
    }
  }
  return found;
}

Found response(const Task& task) {
  Found found;
  std::vector<Wait> waits;
  const auto expire = [&](Ticks now) {
    auto wait = waits.begin();
    for (; wait != waits.end() && now - wait->since > task.bound; ++wait) blame(found, wait->row);
    waits.erase(waits.begin(), wait);
  };
  for (const trace::Batch& batch : task.batches) {
    const trace::Column latency = batch.columns[task.columns[0]];
    const trace::Column instances = batch.columns[task.columns[1]];
    for (std::size_t i = 0, size = batch.size; i < size; ++i) {
      if (exceeds(instances, i, 7)) [[unlikely]] {
        expire(batch.times[i]);
        waits.clear();
      } else if (exceeds(latency, i, 500)) [[unlikely]] {
        waits.push_back({batch.times[i], row_at(batch, i)});
      }
    }
    expire(batch.times[batch.size - 1]);
  }
  for (const Wait& wait : waits) blame(found, wait.row);
  return found;
}

Found precedence(const Task& task) {
  Found found;
  Ticks allowed_at = kLongAgo;
  for (const trace::Batch& batch : task.batches) {
    const Tag* p = batch.columns[task.columns[0]].tags;
    const Tag* s = batch.columns[task.columns[1]].tags;
    const Tag* z = batch.columns[task.columns[2]].tags;
    for (std::size_t i = 0; i < batch.size; ++i) {
      if (z[i] == Tag::True) [[unlikely]] {
        allowed_at = kLongAgo;
      }
      if (s[i] == Tag::True) [[unlikely]] {
        allowed_at = batch.times[i];
      }
      if (p[i] == Tag::True && allowed_at < batch.times[i] - task.bound) [[unlikely]] {
        blame(found, row_at(batch, i));
      }
    }
  }
  return found;
}

Found duration(const Task& task) {
  Found found;
  // A run that starts on the first row is not checked.
  bool holds = true;
  Wait run{kLongAgo, kNoRow};
  for (const trace::Batch& batch : task.batches) {
    const Tag* p = batch.columns[task.columns[0]].tags;
    for (std::size_t i = 0; i < batch.size; ++i) {
      if ((p[i] == Tag::True) == holds) [[likely]] {
        continue;
      }
      holds = !holds;
      if (holds) {
        run = {batch.times[i], row_at(batch, i)};
      } else if (run.since > batch.times[i] - task.bound) {
        blame(found, run.row);
      }
    }
  }
  return found;
}

}  // namespace vigil::bench::by_hand::branching
