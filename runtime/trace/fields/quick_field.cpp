#include "vigil/trace/fields/quick_field.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "vigil/trace/fields/numbers.h"
#include "vigil/trace/fields/short_cuts.h"
#include "vigil/trace/fields/words.h"

namespace vigil::trace {
namespace {

using namespace short_cuts;
using Kind = Cell::Kind;

constexpr int kFewMisses = 3;
constexpr int kTooManyMisses = kBlockRows * 3 / 4;
constexpr int kBlocksOfRest = 32;

bool is_plain(const Spans& cells) { return cells.is_plain; }
bool is_plain(const CellRun& /*cells*/) { return false; }

/// The rows whose cells are JSON strings, among `rows`.
std::uint64_t strings_among(const Spans& cells, std::uint64_t rows) {
  return cells.kind == Kind::String ? rows : 0;
}
std::uint64_t strings_among(const CellRun& cells, std::uint64_t rows) {
  std::uint64_t strings = 0;
  for (; rows != 0; rows &= rows - 1) {
    const int row = std::countr_zero(rows);
    strings |= std::uint64_t{cells[row].kind == Kind::String} << row;
  }
  return strings;
}

// The loops are not inlined, so that each has the registers to itself.

/// Gives whether any is empty.
template <class Source>
[[gnu::noinline]] bool put_texts(const Source& source, std::size_t count, const Writer& out) {
  const Source cells = source.from(0);
  std::uint64_t* const payloads = out.payloads;
  std::uint32_t* const sizes = out.sizes;
  std::uint32_t less_one = 0;
#pragma GCC unroll 8
  for (std::size_t row = 0; row < count; ++row) {
    const Cell cell = cells[row];
    payloads[row] = std::bit_cast<std::uintptr_t>(cell.chars);
    sizes[row] = cell.size;
    less_one |= cell.size - 1;
  }
  std::memset(out.tags, static_cast<int>(Tag::Text), kBlockRows);
  return less_one >> 31 != 0;
}

/// Gives those of the rows whose cells the short cut declines.
template <class Source, class ShortCut>
[[gnu::noinline]] std::uint64_t put_each(Source cells, std::uint64_t rows, Writer out,
                                         ShortCut short_cut) {
  std::uint64_t declined = 0;
  for (; rows != 0; rows &= rows - 1) {
    const auto row = static_cast<unsigned>(std::countr_zero(rows));
    if (!short_cut(cells[row], out, row)) [[unlikely]] {
      declined |= std::uint64_t{1} << row;
    }
  }
  return declined;
}

/// The rows whose texts are not among the choices.
[[gnu::noinline]] std::uint64_t unlisted(std::span<const Digest> choices, Writer out,
                                         std::uint64_t rows) {
  return put_each(out.tags, rows, out, [choices](Tag tag, Writer from, std::size_t row) {
    if (tag != Tag::Text) return true;
    const Digest digest({std::bit_cast<const char*>(from.payloads[row]), from.sizes[row]});
    return digest.size != 0 && choices[digest.hash() & (choices.size() - 1)] == digest;
  });
}

}  // namespace

QuickField::QuickField(const FieldRequest& field, bool fast_path)
    : field_(&field),
      has_short_cuts_(fast_path && !field.single_precision && field.type != FieldType::List &&
                      !(field.type == FieldType::Any && field.text_or_list)),
      // Integers need no division, so a column is taken to hold only those until it shows
      // otherwise.
      kernel_(has_short_cuts_ ? kernel_for(Tag::Int) : Kernel::None) {
  if (field.choices.empty() || field.type != FieldType::Text) return;
  constexpr std::size_t kPlacesForEach = 32;
  choices_.resize(std::bit_ceil(kPlacesForEach * std::min(field.choices.size(), kPlacesForEach)));
  Arena arena;
  for (const std::string& choice : field.choices) {
    const Digest digest(arena.copy(choice));
    if (digest.size <= Digest::kLongestExact)
      choices_[digest.hash() & (choices_.size() - 1)] = digest;
  }
}

QuickField::Kernel QuickField::kernel_for(Tag tag) const {
  switch (field_->type) {
    case FieldType::Bool: return Kernel::Booleans;
    case FieldType::Int: return Kernel::Integers;
    case FieldType::Float: return Kernel::Decimals;
    case FieldType::Text: return Kernel::Texts;
    default: break;
  }
  if (tag == Tag::Int) return Kernel::Integers;
  if (tag == Tag::Float) return Kernel::Decimals;
  return tag == Tag::Text ? Kernel::Texts : Kernel::Booleans;
}

/// Takes a cell that the kernel missed, among so many.
void QuickField::adapt(Tag tag, std::size_t size, int misses) {
  const bool is_number = tag == Tag::Int || tag == Tag::Float;
  const Kernel fitting = kernel_for(tag);
  if (is_number && size > kShortNumber && size <= kLongNumber && !is_long_) {
    is_long_ = true;
  } else if (field_->type == FieldType::Bool && !takes_digits_) {
    takes_digits_ = true;
  } else if (kernel_ == Kernel::Integers && fitting == Kernel::Decimals) {
    kernel_ = fitting;
  } else if (misses > kTooManyMisses) {
    if (kernel_ == fitting) rest_ = kBlocksOfRest;
    kernel_ = fitting;
  }
}

/// It takes the empty cells too.
template <class Source>
std::uint64_t QuickField::by_vectors(const Source& cells, std::size_t count, const Writer& out) {
  const FieldRequest& field = *field_;
  const bool is_any = field.type == FieldType::Any;
  const Kernel kernel = rest_ == 0 ? kernel_ : Kernel::None;
  const std::uint64_t all = first_bits(count);
  std::uint64_t declined = all;
  if (kernel == Kernel::Texts && is_plain(cells)) {
    const bool has_empty = put_texts(cells, count, out);
    declined = is_any ? decline_all_but_words(cells, count) : 0;
    if (declined == 0 && !has_empty) return 0;
  } else if (kernel != Kernel::None && kernel != Kernel::Texts) {
    if (kernel == Kernel::Booleans) {
      declined = convert_booleans(cells, count, takes_digits_, out.tags);
    } else {
      NumberRequest request{FieldType::Number, is_long_, is_any};
      if (kernel == Kernel::Integers) request.type = FieldType::Int;
      if (field.type == FieldType::Float) request.type = FieldType::Float;
      if (field.type == FieldType::Int) {
        request.least = field.least;
        request.most = field.most;
      }
      declined = convert_numbers(cells, count, request, out.tags, out.payloads);
    }
    if (is_any && field.any_as_text) declined |= strings_among(cells, all);
    if (declined == 0) return 0;
  }
  const std::uint64_t filled = mark_missing(cells, count, out.tags);
  return (declined & filled) | strings_among(cells, all & ~filled);
}

template <class Source>
std::uint64_t QuickField::one_by_one(const Source& cells, std::uint64_t rows, Writer out) const {
  const auto each = [&](auto short_cut) { return put_each(cells, rows, out, short_cut); };
  switch (field_->type) {
    case FieldType::Bool:
      return each(
          [](const Cell& cell, Writer to, std::size_t row) { return put_bool(cell, to, row); });
    case FieldType::Number:
      return each(
          [](const Cell& cell, Writer to, std::size_t row) { return put_number(cell, to, row); });
    case FieldType::Int:
      return each([least = field_->least, most = field_->most](const Cell& cell, Writer to,
                                                               std::size_t row) {
        PlainNumber number;
        if (!read_plain_number(cell, number) || number.decimals != 0) return false;
        put_int(to, row, number.integer());
        return number.integer() >= least && number.integer() <= most;
      });
    case FieldType::Float:
      return each([](const Cell& cell, Writer to, std::size_t row) {
        PlainNumber number;
        if (!read_plain_number(cell, number)) return put_long_float(cell, to, row);
        put_float(to, row, number.real());
        return number.digits <= kExactInDouble;
      });
    case FieldType::Text:
      return each(
          [](const Cell& cell, Writer to, std::size_t row) { return put_text(cell, to, row); });
    default:
      return each(
          [keeps_strings = field_->any_as_text](const Cell& cell, Writer to, std::size_t row) {
            const bool is_text = keeps_strings && cell.kind == Kind::String;
            return is_text ? put_text(cell, to, row) : put_scalar(cell, to, row);
          });
  }
}

template <class Source>
std::uint64_t QuickField::convert(const Source& cells, std::size_t count, const Writer& out) {
  const std::uint64_t missed = by_vectors(cells, count, out);
  std::uint64_t declined =
      missed == 0 || !has_short_cuts_ ? missed : one_by_one(cells, missed, out);
  if (const std::uint64_t caught = missed & ~declined; rest_ != 0) {
    --rest_;
  } else if (caught != 0 && kernel_for(Tag::Int) != Kernel::Texts &&
             std::popcount(caught) > kFewMisses) {
    const int row = std::countr_zero(caught);
    const std::uint64_t empty = std::count(out.tags, out.tags + count, Tag::Missing);
    const std::size_t share = std::popcount(caught) * kBlockRows / (count - empty);
    adapt(out.tags[row], cells[row].size, static_cast<int>(share));
  }
  if (!choices_.empty()) declined |= unlisted(choices_, out, first_bits(count) & ~declined);
  return declined;
}

template std::uint64_t QuickField::convert(const Spans&, std::size_t, const Writer&);
template std::uint64_t QuickField::convert(const CellRun&, std::size_t, const Writer&);

}  // namespace vigil::trace
