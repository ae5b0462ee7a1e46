// Places stamps in time. What one leaves out, such as its year, comes from the rows before it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "vigil/trace/clock/stamp.h"
#include "vigil/trace/clock/zone.h"
#include "vigil/trace/heritage.h"
#include "vigil/trace/messenger.h"

namespace vigil::trace {

/// A stamp, and where it was read.
struct Sighting {
  Stamp stamp;
  std::string_view text;
  std::int64_t line = Messenger::kNoLine;
};

/// Times are in whole seconds: since 1970 UTC or, for times of day, since the first midnight.
class Calendar {
 public:
  struct Setting {
    std::string field;
    std::string zone;  ///< Empty if none is declared.
    int year = 0;      ///< The first row's, if dates have none.
    bool knows_year = false;
    bool in_order = true;
  };

  /// Throws BadCell if there is no such zone.
  Calendar(Setting setting, const Messenger& messenger);

  void inherit(const ClockHeritage& heritage);
  void bequeath(DateHeritage& heritage) const;

  /// Takes the next row, whose date must not be Unordered. It need not be given those that
  /// `is_steady` allows to pass it by. Throws BadCell.
  std::int64_t place(const Sighting& row, std::optional<std::int64_t> previous);

  /// What `place` would give on any later row, if it would neither learn nor say anything, and
  /// `is_steady` holds. Rows must not step back from `latest`, or each other. Throws BadCell.
  [[nodiscard]] std::optional<std::int64_t> place_quietly(const Sighting& row,
                                                          std::int64_t latest) const;

  /// Whether, after a row at this time, those in the same hour can be placed by their minutes and
  /// seconds alone.
  [[nodiscard]] bool is_steady(std::int64_t time) const;

  /// For a time that is no row's, in a trace that starts at `first`. One that occurs twice is the
  /// later if `is_end`. Throws BadCell.
  [[nodiscard]] std::int64_t locate(const Sighting& typed, std::int64_t first, bool is_end) const;
  /// The same on a clock of times of day, where one with no offset has the first row's.
  [[nodiscard]] std::int64_t locate_time_of_day(const Sighting& typed,
                                                std::optional<int> first_offset,
                                                std::int64_t first) const;

  /// Whether some time of day had more than 24 hours.
  [[nodiscard]] bool is_elapsed() const { return is_elapsed_; }

 private:
  enum class Remark : std::uint8_t { Zones, NewYear, LeapDay, Midnight, SameDay, Repeat, Count };

  std::int64_t place_time_of_day(const Sighting& row, std::optional<std::int64_t> previous);
  std::int64_t place_without_year(const Sighting& row, std::optional<std::int64_t> previous);
  std::int64_t place_in_year(const Sighting& row, int year, std::optional<std::int64_t> previous);
  std::int64_t choose_pass(const Sighting& row, Zone::Instants instants,
                           std::optional<std::int64_t> previous);
  void leave_first_pass(const Sighting& row, std::int64_t time);
  [[nodiscard]] Zone::Instants instants_of(const Sighting& row, std::int64_t day) const;
  [[nodiscard]] std::int64_t time_of_day(const Sighting& row) const;
  [[nodiscard]] std::int64_t day_of(const Sighting& row, int year) const;
  void watch_zones(const Sighting& row);
  bool is_first(Remark remark);
  void note(const Sighting& row, const std::string& remark) const;
  void warn(const Sighting& row, const std::string& remark) const;

  Setting setting_;
  const Messenger& messenger_;
  Zone zone_;
  std::array<bool, static_cast<std::size_t>(Remark::Count)> has_said_{};
  std::optional<bool> has_zones_;  ///< Whether the first row gave its own.

  // For dates with no year: the last row's.
  int year_;
  int month_ = 0;  ///< It stays 0 on any other clock.

  // For times of day.
  std::int64_t midnight_ = 0;
  bool has_crossed_ = false;
  bool is_shuffled_ = false;
  bool is_elapsed_ = false;

  // For the hour that occurs twice.
  std::array<std::int64_t, 2> last_steps_{};
  /// Set while rows have been taken for its first pass, and no step back has borne that out.
  std::optional<Zone::Instants> first_pass_;
};

/// The year in which a date with none lies, beside one in that month and year.
int year_beside(int month, int other_month, int other_year);

}  // namespace vigil::trace
