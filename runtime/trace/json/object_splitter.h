// What the forms of JSON trace share: reading objects, and passing over those that are broken.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/input/grace.h"
#include "vigil/trace/json/key_tree.h"
#include "vigil/trace/json/lines.h"
#include "vigil/trace/json/row_reader.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

class ObjectSplitter : public Splitter {
 public:
  ObjectSplitter(const Input& input, std::int64_t line, bool in_array);

  [[nodiscard]] std::vector<RowName> names_in_row(const CellTable& table,
                                                  std::size_t row) const final;
  void add_texts(const CellTable& table, std::vector<std::string_view>& texts) const final;
  [[nodiscard]] std::int64_t line() const final { return line_; }
  [[nodiscard]] std::unique_ptr<Lane> lane(const LaneTerms& terms) const final;
  void pass(const Passage& passage) final;

 protected:
  // Those that give a size give 0 if they need more text.

  /// Takes what starts the text, which is neither space nor a comment.
  virtual std::size_t take(std::string_view text, CellTable& table) = 0;
  /// Whether all the text that is left must go to `take` as it is.
  [[nodiscard]] virtual bool takes_all() const { return false; }
  /// Whether a row may come next, with nothing before it.
  [[nodiscard]] virtual bool awaits_row() const { return true; }

  /// Takes one or more rows and what is between them, or one bad row. If that ends with a line
  /// feed, it includes the comma that is due in an array.
  std::size_t take_rows(std::string_view text, CellTable& table);

  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] bool is_passing_over() const { return broken_indent_ != std::string_view::npos; }
  /// Whether the last value that `take_rows` met was cut short by the end of the trace.
  [[nodiscard]] bool was_cut() const { return was_cut_; }

 private:
  /// Rows with nothing but spaces and commas between them.
  struct Run {
    std::size_t row;
    const char* start;
  };

  std::size_t fill(std::string_view text, CellTable& table) final;
  std::size_t step(std::string_view text, CellTable& table);
  std::size_t scan(std::string_view text, CellTable& table);
  std::size_t scan_lines(std::string_view text, CellTable& table);
  std::size_t take_any_row(std::string_view text, CellTable& table);
  std::size_t refuse(std::string_view text, const std::string& complaint, CellTable& table);
  bool is_torn_row(std::string_view text, const CellTable& table);
  std::size_t skip(std::string_view text);

  Input input_;
  bool in_array_;
  std::shared_ptr<KeyTree> keys_ = std::make_shared<KeyTree>();
  JsonRowReader general_;
  std::optional<LineScan> lines_;
  std::int64_t line_;
  std::vector<Run> runs_;
  mutable Run last_named_{};
  /// The spaces that the line starts with, or npos once it has had anything else.
  std::size_t indent_ = 0;
  /// While the rest of a broken row is passed over, that row's indent.
  std::size_t broken_indent_ = std::string_view::npos;
  bool was_cut_ = false;
  Grace grace_;
};

}  // namespace vigil::trace
