// Reads the fields of one requirement from whole rows (see Note: Whole rows), by the same splitters
// and conversions as any reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/trace/options.h"
#include "vigil/trace/whole/sheet.h"

namespace vigil::trace {

class Recutter {
 public:
  /// A notice or a fault. Its message names no place.
  struct Remark {
    Notice notice;
    std::optional<std::size_t> place;  ///< In the batch, if a row of the last sheet is to blame.
  };

  /// `places` says where in the batch each of the columns' rows is.
  using Take = std::function<void(std::span<const Column>, std::span<const std::size_t> places)>;

  /// Only the `used` fields are read, and the others are missing. The log is known to have had
  /// the fields of `names_seen`.
  Recutter(const Schema& schema, std::span<const std::size_t> used, const ReadOptions& options,
           std::vector<std::string> names_seen);
  Recutter(const Recutter&) = delete;
  Recutter& operator=(const Recutter&) = delete;
  ~Recutter();

  /// For one that goes on from another, so that a header which lacks a field is no fault.
  void note_begun() { has_begun_ = true; }
  /// Does ahead of time what the first sheet of that form needs. Gives a fault, as `cut` does.
  std::optional<Remark> prepare(const std::string& form);

  /// Hands over the sheet's rows, but for bad ones that are skipped, as far as a fault.
  std::optional<Remark> cut(const Sheet& sheet, const Take& take);

  /// Words for a field that it needs and has not met, if its last row has one with a like name.
  [[nodiscard]] std::optional<std::string> misspelling() const;
  /// Remarks on the fields that it needs and so many rows have not had.
  void warn_of_unseen(std::int64_t rows);
  /// For the end of its rows. Remarks on what they lack, and gives the error if that is a field
  /// which the log has never had.
  std::optional<std::string> conclude();
  /// The remarks since it was last asked.
  std::vector<Remark> take_remarks();

  /// As the trace spells them.
  [[nodiscard]] std::vector<std::string> names_read() const;
  [[nodiscard]] std::vector<std::string> absent_events() const;

 private:
  struct Stages;

  [[nodiscard]] const std::string* lacking_field() const;
  void open(const std::string& form);
  void cut_table(std::string_view& text, const Take& take);
  [[nodiscard]] Remark remark_of(const Notice& notice) const;

  Schema schema_;                  ///< With only the fields in use.
  std::vector<std::size_t> used_;  ///< Their places in the one that was given.
  std::size_t width_;
  ReadOptions options_;
  std::vector<std::string> names_seen_;
  bool has_begun_ = false;
  bool has_all_rows_ = true;  ///< Whether these stages have had all the requirement's rows.
  std::unique_ptr<Stages> stages_;
  const Sheet* sheet_ = nullptr;
  std::int64_t first_line_ = 0;  ///< The splitter's number for the sheet's.
  std::vector<std::size_t> places_;
  std::vector<Remark> remarks_;
};

}  // namespace vigil::trace
