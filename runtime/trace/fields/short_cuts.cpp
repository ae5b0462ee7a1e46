#include "vigil/trace/fields/short_cuts.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "vigil/trace/utf8.h"

namespace vigil::trace::short_cuts {

bool put_long_float(Cell cell, Writer out, std::size_t row) {
  if (cell.size <= 8) return false;
  const std::size_t sign = cell.chars[0] == '-' ? 1 : 0;
  const std::size_t point = sign + count_digits(cell.chars + sign, cell.size - sign);
  if (point == sign || point == cell.size || cell.chars[point] != '.') return false;
  double real = 0;
  const auto [end, error] = fast_float::from_chars(cell.chars, cell.chars + cell.size, real);
  put_float(out, row, real);
  return error == std::errc() && end == cell.chars + cell.size && std::isfinite(real);
}

bool is_trimmed_text(Cell cell) {
  return trim(cell.text()).size() == cell.size && is_utf8(cell.text());
}

bool has_letter(Cell cell) {
  return cell.kind != Cell::Kind::Literal && std::ranges::any_of(cell.text(), [](char c) {
           const int lower = c | 0x20;
           return lower >= 'a' && lower <= 'z' && lower != 'e';
         });
}

}  // namespace vigil::trace::short_cuts
