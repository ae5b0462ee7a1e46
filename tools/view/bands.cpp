#include "vigil/view/bands.h"

namespace vigil::view {
namespace {

char band_digit(bool yes, bool no, bool unknown) {
  return static_cast<char>('0' + (yes ? 1 : 0) + (no ? 2 : 0) + (unknown ? 4 : 0));
}

std::int64_t rows_failing(const Drawing& drawing, std::optional<ProbeId> probe, std::size_t slice) {
  if (!probe) return drawing.sheet.slices[slice].end - drawing.sheet.slices[slice].begin;
  const Count& count = drawing.sheet.counts[*probe][slice];
  return count.certain + count.pending;
}

/// A probe that has given up fails nowhere, which must not be read as an answer.
bool is_silent(const Drawing& drawing, ProbeId probe, std::size_t slice) {
  return drawing.sheet.slices[slice].end > drawing.silent_from[probe];
}

template <class Digit>
std::string band_of(const Drawing& drawing, Digit digit) {
  std::string band(drawing.sheet.slices.size(), '0');
  for (std::size_t i = 0; i < band.size(); ++i) band[i] = digit(i);
  return band;
}

}  // namespace

std::string truth_band(const Drawing& drawing, const Lane& lane) {
  return band_of(drawing, [&](std::size_t i) {
    const std::int64_t trues = rows_failing(drawing, lane.truth, i);
    if (is_silent(drawing, lane.truth, i)) return band_digit(trues > 0, false, true);
    const std::int64_t lacking = lane.lacking ? rows_failing(drawing, lane.lacking, i) : 0;
    return band_digit(trues > 0, rows_failing(drawing, lane.among, i) > trues + lacking,
                      lacking > 0);
  });
}

std::string scope_band(const Drawing& drawing, const Figure& figure) {
  const ProbeId inside = figure.inside.value();
  return band_of(drawing, [&](std::size_t i) {
    const Count& count = drawing.sheet.counts[inside][i];
    if (is_silent(drawing, inside, i)) return band_digit(count.certain > 0, false, true);
    const bool has_outside = rows_failing(drawing, figure.among, i) > count.certain + count.pending;
    return band_digit(count.certain > 0, has_outside, count.pending > 0);
  });
}

std::string verdict_band(const Drawing& drawing, const Figure& figure) {
  // What was waiting when it gave up was never decided, and may stand on any earlier row.
  const bool gave_up = drawing.silent_from[figure.violated] != kNoRow;
  return band_of(drawing, [&](std::size_t i) {
    const Count& count = drawing.sheet.counts[figure.violated][i];
    const bool has_others =
        rows_failing(drawing, figure.triggered, i) > count.certain + count.pending;
    return band_digit(has_others && !gave_up, count.certain > 0,
                      count.pending > 0 || (has_others && gave_up));
  });
}

}  // namespace vigil::view
