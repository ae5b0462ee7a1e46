// The requirements of one version, ready to read rows.
//
// Note [The swap]. The thread that prepares a change builds a whole Lineup, which shares the
// members that are kept with the one before, and leaves it in a slot, in place of any that was
// never taken. The checking thread takes it at the start of a call, and gives the old one to the
// Sweeper, which judges and frees the members that have gone. So the checking thread compiles
// nothing, frees nothing, and waits for neither. The state of a member is touched only by the
// checking thread while it is in force, and only by the Sweeper afterwards.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/host/live/member.h"

namespace vigil::host {

class Lineup {
 public:
  using Members = std::vector<std::shared_ptr<Member>>;

  /// `layout` names all of a host's row, and gets the fields that it lacks.
  Lineup(std::uint64_t version, Members members, std::vector<std::string>& layout);

  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// In the order of their ids.
  [[nodiscard]] const Members& members() const { return members_; }

  /// Each converts a value once, however many members read it; or says why it does not fit.
  [[nodiscard]] std::optional<std::string> load(std::span<const Value> row);
  [[nodiscard]] std::optional<std::string> load(const LiveMonitor::Lookup& value_of);
  /// Requires a `load` that succeeded.
  void read(std::int64_t time) {
    for (std::size_t i = 0; i < members_.size(); ++i) members_[i]->read(columns_[i], time);
  }

 private:
  /// Gives the place in `schema_` of one of a member's fields.
  std::size_t column_for(const Member::Needs& needs, std::size_t field);
  [[nodiscard]] std::optional<std::string> convert();
  /// Ends the fault of `values_` with the members that cannot read them, unless none can.
  [[nodiscard]] std::string blame() const;

  std::uint64_t version_;
  Members members_;
  // These three are by field that some member reads.
  std::vector<std::string> names_;
  std::vector<std::size_t> positions_;  ///< In a host's row.
  std::vector<Value> values_;

  trace::Schema schema_;
  std::vector<pipeline::TypedRow::Source> sources_;
  std::optional<pipeline::TypedRow> row_;
  std::vector<std::vector<trace::Column>> columns_;  ///< By member.
};

/// The position of the name, which is appended if it is not there.
std::size_t enlist(std::vector<std::string>& names, std::string_view name);

}  // namespace vigil::host
