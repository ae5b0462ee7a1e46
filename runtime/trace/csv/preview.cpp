#include "vigil/trace/csv/preview.h"

#include <algorithm>

#include "vigil/trace/csv/asides.h"
#include "vigil/trace/csv/record.h"

namespace vigil::trace {
namespace {

// How far a line may start from the first, and how long quotes may hold a record open.
constexpr std::size_t kReach = std::size_t{1} << 20;

}  // namespace

bool Preview::has_line(std::size_t index) {
  while (starts_.size() <= index + 1) {
    if (starts_.back() > kReach) return false;
    const std::size_t end = window_.text().find('\n', starts_.back());
    if (end != std::string_view::npos) {
      starts_.push_back(end + 1);
    } else if (!waits_ && window_.stalls()) {
      return false;
    } else if (const std::size_t size = window_.text().size();
               starts_.size() > 2 && size < kReach) {
      // Damage is left for its own line, so that the rows before it are read.
      window_.read_ahead({size + 1, [](std::string_view) { return false; }});
      if (window_.text().size() == size) return false;
    } else if (!window_.extend(first_line_ + std::ssize(starts_) - 1)) {
      return false;
    }
  }
  return true;
}

std::string_view Preview::line(std::size_t index) const {
  return first_line(window_.text().substr(starts_[index]));
}

const Shape& Preview::shape(std::size_t index, char separator) {
  const auto [place, is_new] = shapes_.try_emplace({index, separator});
  Shape& shape = place->second;
  if (!is_new) return shape;

  CsvRecord record;
  const std::size_t reach = std::max(kReach, starts_[index + 1] - starts_[index]);
  for (;;) {
    const std::string_view text = window_.text().substr(starts_[index], reach);
    const CsvRecord::State state = record.parse(text, separator);
    if (state == CsvRecord::State::Whole) break;
    if (state == CsvRecord::State::Malformed) {
      shape.complaint = record.complaint;
      return shape;
    }
    const std::int64_t number = first_line_ + static_cast<std::int64_t>(index);
    const bool is_torn =
        is_live_ && text.find('\n') != text.rfind('\n') && grace_.runs_out(window_, number);
    if (text.size() == reach || is_torn || !window_.extend(number)) {
      shape.complaint = "a quote is never closed in the header " + excerpt(line(index));
      return shape;
    }
  }
  shape.cells = texts_of(record);
  shape.lines = static_cast<std::size_t>(record.lines);
  for (std::size_t i = 0; i < shape.cells.size(); ++i) {
    if (shape.cells[i].empty()) continue;
    shape.extent = i + 1;
    ++shape.filled;
    if (is_figure(shape.cells[i])) ++shape.figures;
  }
  return shape;
}

void Preview::consume(std::size_t lines) {
  for (; lines != 0; --lines) window_.consume(window_.text().find('\n') + 1);
}

}  // namespace vigil::trace
