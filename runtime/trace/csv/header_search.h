// Each of the first lines is tried as the header, with each separator. The best has most of the
// names that the specification asks for; failing that, it looks most like the top of a table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "vigil/trace/csv/preview.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

struct Candidate {
  std::size_t index = 0;
  char separator = ',';
  const Shape* shape = nullptr;
  std::vector<std::string> names;
  Bindings::Coverage coverage;
  bool is_comment = false;
  bool is_directive = false;
  bool tops_rows = false;  ///< Whether the rows under it have as many cells.
  bool tops_separators = false;
  bool recurs = false;  ///< Whether a row under it has some of its cells, but not all.

  [[nodiscard]] auto merit() const {
    return std::tuple(coverage.matched, tops_rows, shape->figures == 0, shape->filled, !is_comment);
  }
};

class HeaderSearch {
 public:
  HeaderSearch(const Input& input, Preview& preview, std::optional<char> separator)
      : input_(input), preview_(preview), separator_(separator) {}

  /// Nothing if no line is well formed.
  std::optional<Candidate> anywhere();
  std::optional<Candidate> on_first_line();
  /// The first line of a table that stands above the header, and so is no title.
  std::optional<std::size_t> table_above(const Candidate& header);
  /// The separator that splits the first row into a cell for each name, with most figures among
  /// them.
  char separator_for(std::span<const std::string> names, std::int64_t line);

 private:
  std::optional<Candidate> directive_on(std::size_t index);
  std::vector<const Shape*> rows_under(std::size_t index, char separator, std::size_t end);
  std::optional<bool> has_figures(const Candidate& header, const std::string& name);
  bool starts_table(std::size_t index, char separator, const Candidate& header);
  std::optional<Candidate> search(std::size_t titles, std::size_t rows, bool only_plain);
  std::optional<Candidate> best_on(std::size_t index, std::size_t rows);
  std::string separators_on(std::size_t index);
  std::optional<Candidate> candidate(std::size_t index, char separator, std::size_t rows);
  [[nodiscard]] std::vector<std::string> names_of(const Shape& shape, char separator) const;
  [[nodiscard]] bool has_tab(std::size_t index) const;
  [[nodiscard]] bool is_quoted(std::size_t index) const;
  bool continues_table(std::size_t index, char separator);
  std::optional<std::size_t> row_from(std::size_t index, char separator);
  bool fits(const Shape& header, std::size_t index, char separator);
  bool tops_numbers(const Candidate& found);
  bool is_plain(const Candidate& found);
  bool is_likely(const Candidate& found);

  static constexpr std::size_t kRowsCompared = 16;

  const Input& input_;
  Preview& preview_;
  std::optional<char> separator_;
};

}  // namespace vigil::trace
