// Lowers a join to nested scans of tables.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "vigil/automata/inquiry.h"
#include "vigil/step/lower/predicates.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// A row's number and its time.
struct Stamp {
  Expr row;
  Expr time;
};

struct Match {
  Stamp first;
  Stamp last;
  std::vector<Expr> entries;  ///< By look-up: the position in its table, if it has one.
  Known known;                ///< The values of its variables, and of those around it.
  Block notes;                ///< Tell of its variables.
};

/// The first or the last match, if there is one.
struct Found {
  Expr exists;
  std::vector<Expr> entries;
};

class Search {
 public:
  /// Appends what is done for a match.
  using Body = std::function<void(const Match&, Block&)>;

  /// `row` lowers what is about the row being read. Locals go into `function`.
  Search(const logic::Spec& spec, const automata::Inquiry& inquiry, Predicates& row,
         Function& function)
      : spec_(spec), inquiry_(inquiry), row_(row), function_(function) {}

  [[nodiscard]] const logic::Spec& spec() const { return spec_; }
  [[nodiscard]] const automata::Inquiry& inquiry() const { return inquiry_; }
  [[nodiscard]] Function& function() const { return function_; }

  /// Every match, in no promised order, for as long as `goes_on`.
  void each(const automata::Join& join, const Segment& segment, const Known& known,
            const Expr& goes_on, Block& block, const Body& body);
  /// One match for each row on which the first look-up's member can be a match's last.
  void each_ending(const automata::Join& join, const Segment& segment, const Known& known,
                   const Expr& goes_on, Block& block, const Body& body);
  Found first_or_last(const automata::Join& join, bool last, const Segment& segment,
                      const Known& known, Block& block);
  /// The block must run only where the entries exist.
  Match bind(const automata::Join& join, const std::vector<Expr>& entries, const Known& known,
             Block& block);

  /// Appends `body` for the row being read, if it is selected. It can lower `values`.
  void if_selected(const automata::Selection& rows, const std::vector<logic::NodeId>& values,
                   Block& block, const std::function<void(Predicates&, Block&)>& body);
  /// A value of the variables that are known.
  Operand lower(logic::NodeId node, const Known& known, Block& block, const Expr& row);

 private:
  struct Walk;
  void descend(const Walk& walk, const Match& outer, Expr goes_on, Block& block);
  void test(const Walk& walk, Match match, const Expr& entry, Expr goes_on, Block& block);
  void add_member(const automata::Lookup& lookup, const Expr& entry, Match& match, Block& block);
  void gather_fields(logic::NodeId node, Known& known);

  const logic::Spec& spec_;
  const automata::Inquiry& inquiry_;
  Predicates& row_;
  Function& function_;
};

}  // namespace vigil::step
