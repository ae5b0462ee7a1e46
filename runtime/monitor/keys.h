// Runs an emitted monitor's automata once for each key.
//
// A `Group` is the emitted class of the properties that share a key. `group.each(slices, visit)`
// calls `visit(automata, slice)` for each of them, a slice being one key's state.
#ifndef VIGIL_MONITOR_KEYS_H
#define VIGIL_MONITOR_KEYS_H

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>

#include "archive.h"
#include "key_table.h"
#include "key_text.h"
#include "outcome.h"

namespace vigil {

/// In place, since a temporary might not fit on a small stack.
template <class T>
void renew(T& state) {
  state.~T();
  new (&state) T();
}

/// A Moment in the trace of one key.
template <class Property, class Bounds>
struct KeyMoment : Moment<Property, Bounds> {
  std::string_view key;
  Cause end = Cause::Row;  ///< While the key's trace is being completed, why.

  template <class Automata>
  [[gnu::noinline, gnu::cold]] void violate(Automata& automata, Cause cause, RowNumber origin,
                                            Ticks time, std::int64_t count = 1,
                                            const Evidence* evidence = nullptr) const {
    record(
        automata.tally, this->handler,
        {Automata::kProperty, end == Cause::Row ? cause : end, origin, time, count, key, evidence});
  }

  template <class Automata>
  void violate(Automata& automata, Cause cause, RowNumber origin, Ticks time, std::int64_t count,
               const Evidence& evidence) const {
    violate(automata, cause, origin, time, count, &evidence);
  }

  template <class Automata, class Slice>
  void end_key(Automata& automata, Slice& slice, Ticks time, Cause cause) {
    KeyMoment then = *this;
    then.now = time;
    automata.advance(slice, then);
    then.end = cause;
    automata.finish(slice, Ending::Closed, then);
    this->status = then.status;
    renew(slice);
  }
};

/// If the table is full, a key's rows are lost. Unless `kForgetful`, no key can be added after
/// that, since it might be one whose past is missing.
template <class Slices, class Room, bool kForgetful>
class Keys {
 public:
  [[nodiscard]] std::size_t size() const { return table_.size(); }

  template <class Group, class Property, class Bounds>
  void advance(Group& group, Moment<Property, Bounds>& at) {
    table_.expire(at.now, [&](KeyId id) {
      return run(group, id, table_.text(id), at,
                 [](auto& automata, auto& slice, auto& here) { automata.advance(slice, here); });
    });
  }

  /// Each part is as KeyText takes it.
  template <class Group, class Row, class Property, class Bounds, class... Parts>
  void step(Group& group, const Row& row, Moment<Property, Bounds>& at, Parts... parts) {
    std::string_view key;
    bool is_lost = !spell(key, parts...) || key.size() > Room::kMostBytes;
    const auto read_row = [&](KeyId id, bool is_new) {
      is_lost = is_new && is_closed_;
      if (is_lost) return kFresh;
      slices_.reach(id);
      return run(group, id, key, at,
                 [&](auto& automata, auto& slice, auto& here) { automata.step(slice, row, here); });
    };
    if (!is_lost && !table_.visit(key, at.now, read_row)) {
      renew(slices_[table_.spare()]);
      is_lost = true;
      is_closed_ = !kForgetful;
    }
    if (is_lost) harm(group, at, Health::Lossy);
  }

  template <class Group, class Property, class Bounds>
  void finish(Group& group, Ending ending, Moment<Property, Bounds>& at) {
    table_.each([&](KeyId id) {
      KeyMoment<Property, Bounds> here{at, table_.text(id)};
      group.each(slices_[id],
                 [&](auto& automata, auto& slice) { automata.finish(slice, ending, here); });
      at.status = here.status;
    });
  }

  /// What befalls the look-up befalls each of its properties.
  template <class Group, class Property, class Bounds>
  static void harm(Group& group, Moment<Property, Bounds>& at, Health health) {
    group.each_property([&](auto& automata, const auto& /*keys*/) {
      if (!automata.tally.stopped()) at.overflow(automata.tally, health);
    });
  }

  template <class Group, class Property, class Bounds>
  static void give_up(Group& group, Moment<Property, Bounds>& at, std::string_view why = {}) {
    group.each_property([&](auto& automata, const auto& /*keys*/) {
      if (!automata.tally.stopped()) at.give_up(automata, at.row, why);
    });
  }

  /// One property's part of every key. See NoKeys.
  template <class Slice>
  struct Column {
    Keys& keys;
    Slice Slices::* member;

    template <class Automata, class Property, class Bounds>
    void try_ending(const Automata& running, Ending ending, Moment<Property, Bounds>& at,
                    Standing& result) const {
      Automata copy = running;
      keys.table_.each([&](KeyId id) {
        Slice slice = keys.slices_[id].*member;
        KeyMoment<Property, Bounds> here{at, keys.table_.text(id)};
        copy.finish(slice, ending, here);
      });
      stand(copy, result, 0);
    }

    template <class Automata, class Refer>
    void undecided(Automata& automata, RowNumber from, Refer refer) const {
      keys.table_.each(
          [&](KeyId id) { automata.undecided(keys.slices_[id].*member, from, refer); });
    }

    [[nodiscard]] std::size_t size() const { return keys.size(); }
  };

  template <class Slice>
  Column<Slice> column(Slice Slices::* member) {
    return {*this, member};
  }

  /// Whether it is closed, and the number of keys; then each one's text, time to wake and state.
  void parts(Archive& archive) {
    archive(is_closed_);
    const std::size_t count = archive.length(size());
    if (archive.mode() != Archive::Mode::Save) return read(archive, count);
    table_.each([&](KeyId id) {
      archive.length(table_.text(id).size());
      for (const char c : table_.text(id)) archive.byte(static_cast<std::uint8_t>(c));
      archive.word(static_cast<std::uint64_t>(table_.wake_time(id)));
      archive(slices_[id]);
    });
  }

 private:
  static bool spell(std::string_view& key, std::string_view only) {
    key = only;
    return true;
  }

  template <class... Parts>
  bool spell(std::string_view& key, Parts... parts) {
    for (;;) {
      KeyText text(buffer_.data(), buffer_.size());
      text.write(parts...);
      if (text.fits()) key = text.text();
      if (text.fits() || !buffer_.grow_to(text.size())) return text.fits();
    }
  }

  template <class Group, class Property, class Bounds, class Act>
  Ticks run(Group& group, KeyId id, std::string_view key, Moment<Property, Bounds>& at, Act act) {
    KeyMoment<Property, Bounds> here{at, key};
    Ticks wake = kFresh;
    group.each(slices_[id], [&](auto& automata, auto& slice) {
      act(automata, slice, here);
      if (automata.tally.stopped() || automata.is_fresh(slice)) return;
      wake = wake_both(wake, automata.wake_time(slice, here));
    });
    at.status = here.status;
    if (wake == kFresh) renew(slices_[id]);
    return wake;
  }

  void read(Archive& archive, std::size_t count) {
    const bool loads = archive.mode() == Archive::Mode::Load;
    if (count > Room::kMostKeys) archive.fail(Status::DoesNotFit);
    if (loads) clear();
    for (; count > 0 && archive.status() == Status::Ok; --count) {
      const std::size_t bytes = archive.length(0);
      if (!buffer_.grow_to(bytes)) archive.fail(Status::DoesNotFit);
      if (archive.status() != Status::Ok) return;
      for (std::size_t i = 0; i < bytes; ++i)
        buffer_.data()[i] = static_cast<char>(archive.byte(0));
      const auto wake = static_cast<Ticks>(archive.word(0));
      const auto read_slices = [&](KeyId id, bool /*is_new*/) {
        slices_.reach(id);
        archive(slices_[id]);
        return wake;
      };
      if (loads) {
        table_.visit({buffer_.data(), bytes}, INT64_MIN, read_slices);
      } else {
        read_slices(table_.spare(), true);
      }
    }
  }

  void clear() {
    table_.each([&](KeyId id) { renew(slices_[id]); });
    renew(table_);
  }

  KeyTable<Room> table_;
  typename Room::template Array<Slices> slices_;  ///< Those of no key are as at the start.
  typename Room::Buffer buffer_;
  bool is_closed_ = false;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_KEYS_H
