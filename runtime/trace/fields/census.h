// Keeps track of which types of event have occurred, and whether they had the fields asked of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/batch.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/fields/digest.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

/// Past the first rows, it stops looking once every type that the schema names has shown all its
/// fields.
class Census {
 public:
  /// Gives the names of all the fields that a row of the table has, in use or not.
  using NamesInRow = std::function<std::vector<RowName>(std::size_t row)>;

  Census(const Schema& schema, const Bindings& bindings, const Messenger& messenger);

  /// `types` is the event field's column.
  void take(const CellTable& table, const Column& types, const NamesInRow& names_in_row);

  /// Passes over the first of a lane's rows, as far as one that it must `take`. Gives how many.
  std::size_t pass(const Column& types, std::size_t rows);

  /// Takes in what another file has shown of the same schema. It must outlive this.
  void absorb(const Census& other);

  /// Whether a type of event that must have the field has occurred, and so far always without it.
  [[nodiscard]] bool misses(std::size_t field) const;
  /// The schema's types of event that have not occurred.
  [[nodiscard]] std::vector<std::string> absent() const;

  /// Warns of the fields that it misses after so many rows.
  void warn_of_unseen(std::int64_t rows) const;
  /// For the end of the trace: warns of types that are absent or look misspelt, and throws Error if
  /// it misses a field.
  void conclude() const;

 private:
  struct Type {
    Digest digest;
    std::string name;
    bool is_open = false;      ///< Whether it has yet to occur, or to show a field.
    bool is_expected = false;  ///< Whether it earns a warning if it never occurs.
    std::int64_t first_line = Messenger::kNoLine;
    const Messenger* file = nullptr;       ///< That of the first line, if it is another's.
    std::vector<std::size_t> unseen = {};  ///< Fields of the schema.
    /// A sample of its rows gives the names to suggest for a field that it lacks.
    std::size_t rows_sampled = 0;
    std::vector<std::size_t> rows_to_sample = {};
    std::vector<std::string> names = {};
    std::vector<std::string> nulls = {};  ///< Those of the names that have been null.

    [[nodiscard]] bool has_occurred() const { return first_line != Messenger::kNoLine; }
  };

  [[nodiscard]] Type* find(std::string_view padded_name) const;
  [[nodiscard]] bool has_room_for(std::string_view name) const;
  Type& add(std::string_view padded_name);
  Type& open(const std::string& name);
  void observe(Type& type, const CellTable& table, std::size_t row);
  [[nodiscard]] std::string complaint(const Type& type, std::size_t field,
                                      std::string_view extent) const;
  [[nodiscard]] std::vector<std::size_t> lacks(const Type& type) const;
  [[nodiscard]] const Messenger& file_of(const Type& type) const {
    return type.file != nullptr ? *type.file : messenger_;
  }
  void warn_of_absent_types() const;
  void warn_of_twins() const;

  const Bindings& bindings_;
  const Messenger& messenger_;
  std::deque<Type> types_;    ///< Those that the schema names, and then the first of the others.
  std::vector<Type*> table_;  ///< Open addressing, at most a quarter full.
  std::size_t named_ = 0;
  std::size_t open_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace vigil::trace
