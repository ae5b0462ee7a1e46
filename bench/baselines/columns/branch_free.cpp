#include <vector>

#include "baselines/columns/monitors.h"

namespace vigil::bench::by_hand::branch_free {
namespace {

/// A compiler may make a branch of `?:`.
std::int64_t pick(bool first, std::int64_t a, std::int64_t b) {
  return b ^ ((a ^ b) & -static_cast<std::int64_t>(first));
}

/// It may also make two branches of `if (a & b)`, unless it cannot see the parts.
bool at_once(bool condition) {
  asm("" : "+r"(condition));
  return condition;
}

}  // namespace

Found absence(const Task& task) {
  Found found;
  bool is_inside = false;
  for (const trace::Batch& batch : task.batches) {
    const Tag* q = batch.columns[task.columns[0]].tags;
    const Tag* r = batch.columns[task.columns[1]].tags;
    const Tag* p = batch.columns[task.columns[2]].tags;
    for (std::size_t i = 0; i < batch.size; ++i) {
      is_inside = (is_inside | (q[i] == Tag::True)) & (r[i] != Tag::True);
      if (at_once(is_inside & (p[i] == Tag::True))) [[unlikely]] {
        blame(found, row_at(batch, i));
      }
    }
  }
  return found;
}

Found response(const Task& task) {
  Found found;
  std::vector<Wait> room;
  std::size_t waiting = 0;
  for (const trace::Batch& batch : task.batches) {
    const trace::Column latency = batch.columns[task.columns[0]];
    const trace::Column instances = batch.columns[task.columns[1]];
    // With room for the whole batch, each row is written down, and kept only if it is a trigger.
    room.resize(std::max(room.size(), waiting + batch.size));
    Wait* const waits = room.data();
    const Ticks* const times = batch.times;
    const Ticks bound = task.bound;
    const RowNumber first = batch.first;
    const auto size = static_cast<std::int64_t>(batch.size);
    std::int64_t head = 0;
    auto tail = static_cast<std::int64_t>(waiting);
    for (std::int64_t i = 0; i < size; ++i) {
      const Ticks now = times[i];
      waits[tail] = {now, first + i};
      while (now - waits[head].since > bound) [[unlikely]] {
        blame(found, waits[head++].row);
      }
      tail +=
          (latency.tags[i] == Tag::Int) & (std::bit_cast<std::int64_t>(latency.payloads[i]) > 500);
      const bool answers = (instances.tags[i] == Tag::Int) &
                           (std::bit_cast<std::int64_t>(instances.payloads[i]) >= 8);
      head = pick(answers, tail, head);
    }
    if (head != 0) std::copy(waits + head, waits + tail, waits);
    waiting = tail - head;
  }
  for (std::size_t n = 0; n < waiting; ++n) blame(found, room[n].row);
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
      const Ticks now = batch.times[i];
      const bool allows = s[i] == Tag::True;
      allowed_at = pick(allows | (z[i] == Tag::True), pick(allows, now, kLongAgo), allowed_at);
      if (at_once((p[i] == Tag::True) & (allowed_at < now - task.bound))) [[unlikely]] {
        blame(found, row_at(batch, i));
      }
    }
  }
  return found;
}

Found duration(const Task& task) {
  Found found;
  // A run that starts on the first row is not checked.
  bool held = true;
  Ticks rose_at = kLongAgo;
  RowNumber rose_on = kNoRow;
  for (const trace::Batch& batch : task.batches) {
    const Tag* p = batch.columns[task.columns[0]].tags;
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Ticks now = batch.times[i];
      const bool holds = p[i] == Tag::True;
      if (at_once(held & !holds & (rose_at > now - task.bound))) [[unlikely]] {
        blame(found, rose_on);
      }
      rose_at = pick(held, rose_at, now);
      rose_on = pick(held, rose_on, row_at(batch, i));
      held = holds;
    }
  }
  return found;
}

}  // namespace vigil::bench::by_hand::branch_free
