#include "vigil/jit/saved/contents.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "vigil/jit/slots.h"
#include "vigil/jit/state.h"
#include "vigil/monitor/exact_sum.h"

namespace vigil::jit::saved {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Added to a folded row, it makes kNoRow 0.
constexpr std::uint64_t kRowBias = 0 - folded(kNoRow);

template <class Signed, class Unsigned>
Slot widened(const char* place, bool is_signed) {
  Unsigned bits = 0;
  std::memcpy(&bits, place, sizeof bits);
  return is_signed ? Slot{static_cast<Signed>(bits)} : Slot{bits};
}

Slot scalar_of(const Part& part, const Slot* state) {
  const auto [offset, bytes, is_signed] = part.narrow;
  const char* const place = reinterpret_cast<const char*>(state) + offset;
  switch (bytes) {
    case 1: return widened<std::int8_t, std::uint8_t>(place, is_signed);
    case 2: return widened<std::int16_t, std::uint16_t>(place, is_signed);
    case 4: return widened<std::int32_t, std::uint32_t>(place, is_signed);
    default: return state[part.slot];
  }
}

void set_scalar(const Part& part, Slot* state, Slot value) {
  if (part.narrow.bytes == 0) return put(state + part.slot, value);
  std::memcpy(reinterpret_cast<char*>(state) + part.narrow.offset, &value, part.narrow.bytes);
  if (scalar_of(part, state) != value) refuse("a number is out of range");
}

/// The parts of an ExactSum: four counts, the range of the words in use, and all words.
struct SumParts {
  static constexpr std::size_t kCounts = 4;
  static constexpr std::size_t kFirstWord = kCounts + 2;
  static constexpr std::size_t kWords = 34;
  static_assert(sizeof(ExactSum) == (kCounts + 1 + kWords) * sizeof(Slot));

  std::array<std::uint64_t, kFirstWord + kWords> all{};

  explicit SumParts(ExactSum sum = {}) {
    std::size_t i = 0;
    auto take = [&](auto&... parts) { ((all.at(i++) = parts), ...); };
    sum.parts(take);
  }
  [[nodiscard]] ExactSum sum() const {
    ExactSum sum;
    std::size_t i = 0;
    auto give = [&]<class... T>(T&... parts) { ((parts = static_cast<T>(all.at(i++))), ...); };
    sum.parts(give);
    return sum;
  }
};

void write_sum(Writer& out, const Slot* place) {
  const auto all = SumParts(get<ExactSum>(place)).all;
  for (std::size_t i = 0; i < SumParts::kFirstWord; ++i) out.number(all[i]);
  for (std::size_t i = all[SumParts::kCounts]; i < all[SumParts::kCounts + 1]; ++i) {
    out.word(all[SumParts::kFirstWord + i]);
  }
}

void read_sum(Reader& in, Slot* place) {
  SumParts parts;
  for (std::size_t i = 0; i < SumParts::kCounts; ++i) parts.all[i] = in.number();
  const std::size_t begin = parts.all[SumParts::kCounts] = in.below(SumParts::kWords);
  const std::size_t end = parts.all[SumParts::kCounts + 1] = in.below(SumParts::kWords + 1);
  if (end < begin) refuse("a number is out of range");
  for (std::size_t i = begin; i < end; ++i) parts.all[SumParts::kFirstWord + i] = in.word();
  put(place, parts.sum());
}

bool points(Value value) { return value.tag == Tag::Text || value.has_items(); }

void read_value(Reader& in, Owner owner, Slot* place) {
  const Value value = in.value();
  if (owner == Owner::None && points(value)) refuse("it cannot be a text, a list or a record");
  if (owner != Owner::Kept) return put(place, value);
  if (value.is_missing()) return;
  auto* kept = new Kept(value);
  put(place, KeptSlot{kept->value(), kept});
  in.forget_items();
}

/// Where the entry with so many older ones lies, or will.
template <class Place>
Place* entry_of(const Ring& ring, Place* place, std::size_t older) {
  if (ring.mask == 0) return place + offsetof(Ring, cells) / sizeof(Slot);
  return ring.cells + ((ring.head + older) & ring.mask) * ring.width;
}

void write_queue(Writer& out, const Parts& columns, const Slot* place) {
  const auto ring = get<Ring>(place);
  out.number(ring.size);
  for (std::size_t i = 0; i < ring.size; ++i) write(out, columns, entry_of(ring, place, i));
}

void read_queue(Reader& in, const Parts& columns, Slot* place) {
  for (std::size_t left = in.count(); left > 0; --left) {
    auto ring = get<Ring>(place);
    if (ring.size > ring.mask) {
      grow(reinterpret_cast<Ring*>(place));
      ring = get<Ring>(place);
    }
    const std::size_t older = ring.size++;
    put(place, ring);
    read(in, columns, entry_of(ring, place, older));
  }
}

void read_part(Reader& in, const Part& part, Slot* state) {
  switch (part.sort) {
    case Sort::Flag: return set_scalar(part, state, in.flag() ? 1 : 0);
    case Sort::Row: return set_scalar(part, state, unfolded(in.number() - kRowBias));
    case Sort::Location:
    case Sort::Choice: return set_scalar(part, state, part.codes[in.below(part.codes.size())]);
    case Sort::Value: return read_value(in, part.owner, state + part.slot);
    case Sort::Sum: return read_sum(in, state + part.slot);
    case Sort::Queue: return read_queue(in, part.columns, state + part.slot);
    default: return set_scalar(part, state, in.integer());
  }
}

}  // namespace

void write(Writer& out, const Parts& parts, const Slot* state) {
  for (const Part& part : parts) {
    switch (part.sort) {
      case Sort::Flag:
      case Sort::Location:
      case Sort::Choice: out.number(scalar_of(part, state)); break;
      case Sort::Row: out.number(folded(scalar_of(part, state)) + kRowBias); break;
      case Sort::Value: {
        const auto value = get<Value>(state + part.slot);
        // What nobody owns is gone with its row, and the code reads only numbers there.
        out.value(part.owner == Owner::None && points(value) ? Value() : value);
        break;
      }
      case Sort::Sum: write_sum(out, state + part.slot); break;
      case Sort::Queue: write_queue(out, part.columns, state + part.slot); break;
      default: out.integer(scalar_of(part, state));
    }
  }
}

void read(Reader& in, const Parts& parts, Slot* state) {
  for (const Part& part : parts) within(part.name, [&] { read_part(in, part, state); });
}

void write_tables(Writer& out, const Parts& tables, const Runner& runner) {
  for (const Part& part : tables) {
    const EventTable& table = runner.table(part.slot);
    std::size_t size = 0;
    table.each([&](EventTable::Stamp /*stamp*/, const Value* /*cells*/) { ++size; });
    out.number(size);
    table.each([&](EventTable::Stamp stamp, const Value* cells) {
      out.integer(stamp.row);
      out.integer(stamp.time);
      write(out, part.columns, reinterpret_cast<const Slot*>(cells));
    });
  }
}

void read_tables(Reader& in, const Parts& tables, Runner& runner, RowNumber last_row) {
  for (const Part& part : tables) {
    // As Runner::append takes them.
    constexpr std::size_t kCells = 3;
    std::vector<Slot> words{0, INT64_MIN, INT64_MIN};
    words.resize(kCells + part.columns.size() * sizeof(Value) / sizeof(Slot));
    within(part.name, [&] {
      for (std::size_t left = in.count(); left > 0; --left) {
        const RowNumber row = in.integer();
        const Ticks time = in.integer();
        if (row < words[0] || row > last_row || time < words[1])
          refuse("its rows are out of order");
        words[0] = row;
        words[1] = time;
        read(in, part.columns, words.data() + kCells);
        runner.append(static_cast<std::int64_t>(part.slot), words.data());
        in.forget_items();
      }
    });
  }
}

}  // namespace vigil::jit::saved
