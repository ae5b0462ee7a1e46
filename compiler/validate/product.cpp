#include "vigil/validate/product.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/validate/generalise.h"

namespace vigil::validate {
namespace {

using automata::Detail;
using automata::Sort;
using automata::Term;

constexpr std::size_t kMostEntries = 3;
constexpr std::int64_t kGreatestExactCount = 16;

struct Side {
  State state;
  /// With Detail::Each, the violations that the other side has yet to report. Otherwise the first,
  /// with no `copies`.
  std::vector<Violation> reported = {};
  auto operator<=>(const Side&) const = default;
};

struct Pair {
  std::array<Side, 2> sides;
  Number lead = {};  ///< How many more violations the input has reported than the output.
  Number row = {-1};
  Number now = {};
  int unknowns = 0;
  auto operator<=>(const Pair&) const = default;
};

void add_places(const automata::Network& network, State::Part& part, Places& places) {
  for (std::size_t i = 0; i < part.registers.size(); ++i) {
    places[network.registers[i].sort].push_back(&part.registers[i]);
  }
  for (std::size_t i = 0; i < part.queues.size(); ++i) {
    if (part.queues[i].size() > kMostEntries) throw Undecided("a queue");
    for (State::Entry& entry : part.queues[i]) {
      places[Sort::Count].push_back(&entry.copies);
      for (std::size_t column = 0; column < entry.cells.size(); ++column) {
        places[network.queues[i].columns[column].sort].push_back(&entry.cells[column]);
      }
    }
  }
}

/// One more than the greatest that a guard names, so that a small counter is followed exactly.
std::int64_t greatest_count(const std::array<const Cone*, 2>& cones) {
  std::int64_t greatest = 0;
  const auto note = [&](const Term& term) {
    if (term.op != Term::Op::Constant || term.sort != Sort::Count) return;
    if (term.value < kGreatestExactCount) greatest = std::max(greatest, term.value);
  };
  for (const Cone* cone : cones) {
    for (const automata::Network* network : {&cone->common, &cone->own}) {
      for (const automata::Automaton* automaton : automata_of(*network)) {
        for (const automata::Edge& edge : automaton->edges) for_each_part(edge.guard, note);
      }
    }
  }
  return greatest + 1;
}

class Product {
 public:
  Product(const logic::Graph& graph, const std::array<const Cone*, 2>& cones, Detail detail,
          int budget)
      : graph_(graph),
        cones_(cones),
        detail_(detail),
        greatest_count_(greatest_count(cones)),
        budget_(budget) {}

  /// Breadth first, so that a suspect word is short.
  Proof search() {
    reach({{Side{State(*cones_[0])}, Side{State(*cones_[1])}}}, {});
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const Pair& pair = *reached_[next].pair;
      for (const Ending ending : {Ending::Closed, Ending::Best, Ending::Worst}) {
        if (!ends_alike(pair, ending)) return {Proof::Kind::Suspect, word_to(next)};
      }
      follow(next, Event::Kind::Row);
      if (has_begun(pair)) follow(next, Event::Kind::TimePasses);
    }
    return {Proof::Kind::Proved};
  }

 private:
  struct Arrival {
    std::size_t from = 0;
    std::optional<Letter> row = std::nullopt;
    const Pair* pair = nullptr;
  };

  static bool has_begun(const Pair& pair) { return pair.row != Number{-1}; }

  void follow(std::size_t from, Event::Kind kind) {
    const Pair& before = *reached_[from].pair;
    Guesses guesses(before.unknowns);
    do {
      Pair pair = before;
      if (has_begun(before)) pair.now.add(guesses.new_unknown(), 1);
      const Event event{kind, pair.now, pair.row + Number{1}};
      run(event, pair, guesses);
      Arrival arrival{from};
      if (kind == Event::Kind::Row) {
        pair.row = event.row;
        arrival.row = guesses.letter();
      }
      reach(std::move(pair), std::move(arrival));
    } while (guesses.next());
  }

  bool ends_alike(const Pair& before, Ending ending) {
    Guesses guesses(before.unknowns);
    do {
      Pair pair = before;
      run({Event::Kind::End, pair.now, has_begun(pair) ? pair.row : Number(), ending}, pair,
          guesses);
      const auto& [input, output] = pair.sides;
      // Of what is pending, only its number is ever shown, and with Detail::First not even that.
      const bool names_rows = ending != Ending::Worst || detail_ == Detail::Each;
      if (triggers_of(*cones_[0], input.state) != triggers_of(*cones_[1], output.state) ||
          pair.lead != Number() || input.reported.size() != output.reported.size() ||
          (names_rows && input.reported != output.reported)) {
        return false;
      }
    } while (guesses.next());
    return true;
  }

  void run(const Event& event, Pair& pair, Guesses& guesses) {
    if (--budget_ < 0) throw Undecided("too many states");
    for (const int i : {0, 1}) {
      for (Violation& violation :
           interpret(graph_, *cones_[i], event, pair.sides[i].state, guesses)) {
        if (detail_ == Detail::Each) {
          match(std::move(violation), pair.sides[i].reported, pair.sides[1 - i].reported);
          continue;
        }
        if (detail_ == Detail::Count) pair.lead.add(violation.copies, i == 0 ? 1 : -1);
        if (!guesses.is_positive(std::exchange(violation.copies, {}), Sort::Count)) {
          throw Undecided("a count that may be 0");
        }
        std::vector<Violation>& first = pair.sides[i].reported;
        if (first.empty() || guesses.is_positive(first[0].row - violation.row, Sort::Row)) {
          first = {std::move(violation)};
        }
      }
    }
  }

  static void match(Violation violation, std::vector<Violation>& own,
                    std::vector<Violation>& other) {
    if (const auto same = std::ranges::find(other, violation); same != other.end()) {
      other.erase(same);
    } else {
      own.push_back(std::move(violation));
    }
  }

  void reach(Pair pair, Arrival arrival) {
    Places places{{Sort::Count, {&pair.lead}}, {Sort::Time, {&pair.now}}, {Sort::Row, {&pair.row}}};
    for (const int i : {0, 1}) {
      Side& side = pair.sides[i];
      add_places(cones_[i]->common, side.state.common, places);
      add_places(cones_[i]->own, side.state.own, places);
      if (side.reported.size() > kMostEntries) throw Undecided("a queue");
      for (Violation& violation : side.reported) {
        places[Sort::Row].push_back(&violation.row);
        places[Sort::Time].push_back(&violation.time);
        places[Sort::Count].push_back(&violation.copies);
      }
    }
    pair.unknowns = generalise(places, greatest_count_);
    const auto [place, is_new] = pairs_.insert(std::move(pair));
    arrival.pair = &*place;
    if (is_new) reached_.push_back(std::move(arrival));
  }

  [[nodiscard]] std::vector<Letter> word_to(std::size_t end) const {
    std::vector<Letter> word;
    for (std::size_t at = end; at != 0; at = reached_[at].from) {
      if (reached_[at].row) word.insert(word.begin(), *reached_[at].row);
    }
    return word;
  }

  const logic::Graph& graph_;
  std::array<const Cone*, 2> cones_;
  Detail detail_;
  std::int64_t greatest_count_;
  int budget_;
  std::set<Pair> pairs_;
  std::vector<Arrival> reached_;
};

}  // namespace

Proof prove_alike(const logic::Graph& graph, const Cone& input, const Cone& output, Detail detail,
                  int budget) {
  try {
    return Product(graph, {&input, &output}, detail, budget).search();
  } catch (const Undecided& obstacle) {
    return {Proof::Kind::Undecided, {}, obstacle.what()};
  }
}

}  // namespace vigil::validate
