#include "passes/networks/random_network.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "support/random_numbers.h"
#include "vigil/automata/construct.h"
#include "vigil/automata/construct/builder.h"
#include "vigil/automata/verify.h"
#include "vigil/check/check.h"

namespace vigil::testing {
namespace {

using namespace automata;

constexpr int kProperties = 18;

class Writer {
 public:
  /// `inputs` are what the first wires are driven by.
  Writer(Random& random, const logic::Graph& graph, Network& network,
         const std::vector<Drive>& inputs, bool is_common)
      : random_(random), network_(network), builder_(network, graph), is_common_(is_common) {
    for (const Drive& input : inputs) drive(input);
    for (std::int64_t i = random_.between(0, 2); i > 0; --i) {
      flags_.push_back(builder_.add_register("flag", Sort::Flag));
      network.registers.back().initial = random_.between(0, 1);
    }
    total_ = builder_.add_register("total", Sort::Count, is_common ? Role::State : Role::Shared);
    if (!is_common) network.triggers = static_cast<RegisterId>(total_.value);
    counter_ = builder_.add_register("counter", Sort::Count);
    clock_ = builder_.add_register("clock", Sort::Time);
  }

  void write() {
    is_timed_ = random_.one_in(2);
    if (is_timed_ && random_.one_in(4)) drive({{}, rise()});
    for (std::int64_t i = random_.between(2, 4); i > 0; --i) {
      if (random_.one_in(3)) drive({{}, condition(false)});
      is_timed_&& random_.one_in(2) ? add_queue() : add_automaton();
    }
    if (is_common_) return;
    builder_.add(on_each_row("check", wires_.back() & condition(false), {blame_now(Phase::Take)}));
    if (network_.per_key && !network_.per_key->completes.is(false)) {
      const Term first = condition(false);
      network_.per_key->completes = first & condition(false);
    }
  }

 private:
  void drive(Drive stage) {
    stage.wire = builder_.add_wire("wire");
    wires_.push_back(Builder::read(stage.wire));
    builder_.add(std::move(stage));
  }

  Term literal(const Term& atom) { return is(atom, random_.one_in(2)); }

  Term state_atom() {
    if (!flags_.empty() && !random_.one_in(3)) return random_.pick(flags_);
    return is_timed_ ? less(counter_, count(random_.between(1, 3))) : flag(true);
  }

  Term atom(bool has_locations) {
    if (has_locations && random_.one_in(8)) return at(location());
    if (is_timed_ && random_.one_in(8)) return is_old(clock_);
    if (is_timed_ && !queue_reads_.empty() && random_.one_in(8)) return random_.pick(queue_reads_);
    if (random_.one_in(6)) return state_atom();
    return random_.one_in(3) ? wires_.back() : random_.pick(wires_);
  }

  Term condition(bool has_locations = true) {
    Term a = literal(atom(has_locations));
    Term b = literal(atom(has_locations));
    switch (random_.between(0, 6)) {
      case 0: return a | b;
      case 1: return equal(a, b);
      case 2: return select(a, b, atom(has_locations));
      case 3:
      case 4: return a & b;
      default: return a;
    }
  }

  Term guard_in(Phase phase) {
    if (phase == Phase::Idle)
      return is_old(clock_) & (random_.one_in(3) ? state_atom() : flag(true));
    if (phase != Phase::Finish) return condition();
    return random_.one_in(3) ? state_atom()
                             : literal(ends(random_.pick({Ending::Best, Ending::Worst})));
  }

  Term is_old(const Term& then) {
    const auto interval = static_cast<logic::IntervalId>(random_.between(1, 2));
    return random_.one_in(2) ? less(upper(interval), now() - then)
                             : at_most(lower(interval), now() - then);
  }

  LocationId location() { return static_cast<LocationId>(random_.between(0, locations_ - 1)); }

  /// A row other than its own tells one such action from another.
  Action blame_now(Phase phase) {
    const Term row = phase == Phase::Take ? this_row() : constant(Sort::Row, 0);
    return Violate{row, clock_, count(random_.between(1, 3)), Cause::Later};
  }

  Actions actions_in(Phase phase) {
    Actions actions;
    const bool has_row = phase == Phase::Peek || phase == Phase::Take;
    while (random_.one_in(2)) {
      const std::int64_t kind = random_.between(0, is_timed_ ? 5 : 3);
      if (kind == 0 && !is_common_) actions.push_back(blame_now(phase));
      if (kind == 1) {
        const Term counts = has_row ? condition(false) : state_atom();
        actions.emplace_back(Assign{total_, total_ + select(counts, count(1), count(2))});
      }
      if ((kind == 2 || kind == 3) && !flags_.empty() && has_row) {
        const Term value = kind == 2 ? condition(false) : flag(random_.one_in(2));
        actions.emplace_back(Assign{random_.pick(flags_), value});
      }
      if (kind == 4 && has_row) actions.emplace_back(Assign{clock_, now()});
      if (kind == 5) {
        actions.emplace_back(Assign{counter_, random_.one_in(2) ? counter_ + count(1) : count(0)});
      }
    }
    return actions;
  }

  void add_output(Automaton& automaton, Term value) {
    automaton.outputs.push_back({builder_.add_wire("out"), std::move(value), random_.one_in(3)});
  }

  void finish(Automaton automaton) {
    for (const Output& output : automaton.outputs) wires_.push_back(Builder::read(output.wire));
    builder_.add(std::move(automaton));
  }

  Phase random_phase() {
    const Phase phase = random_.pick({Phase::Idle, Phase::Peek, Phase::Finish, Phase::Take});
    const bool suits =
        (phase != Phase::Idle || is_timed_) && (phase != Phase::Finish || !is_common_);
    return suits && !random_.one_in(4) ? phase : Phase::Take;
  }

  /// Outside Phase::Take an edge leads towards the first location, so that the phase ends.
  void add_automaton() {
    locations_ = random_.between(1, 3);
    Automaton automaton{"random"};
    for (std::int64_t i = 0; i < locations_; ++i)
      automaton.locations.push_back("l" + std::to_string(i));
    for (std::int64_t i = random_.between(locations_, 3 * locations_); i > 0; --i) {
      Edge edge{random_phase(), location(), {}, {}, location()};
      if (edge.to >= edge.from) edge.phase = Phase::Take;
      edge.guard = guard_in(edge.phase);
      edge.actions = actions_in(edge.phase);
      automaton.edges.push_back(std::move(edge));
    }
    if (random_.one_in(2)) add_twin(automaton);
    for (std::int64_t i = random_.between(0, 2); i > 0; --i) {
      const Term here = at(location());
      add_output(automaton, random_.one_in(2) ? here : equal(here, condition()));
    }
    finish(std::move(automaton));
  }

  void add_twin(Automaton& automaton) {
    const LocationId original = location();
    const auto twin = static_cast<LocationId>(locations_);
    automaton.locations.emplace_back("twin");
    for (Edge edge : std::vector(automaton.edges)) {
      if (std::exchange(edge.from, twin) == original) automaton.edges.push_back(std::move(edge));
    }
    for (Edge& edge : automaton.edges) {
      if (edge.phase == Phase::Take && edge.to == original && random_.one_in(2)) edge.to = twin;
    }
  }

  Term rise() {
    constexpr LocationId kHigh{1};
    const Term level = wires_[0];
    const WireId was = builder_.add_wire("was");
    builder_.add(
        Automaton{"previous",
                  {"low", "high"},
                  {{Phase::Take, {}, level, {}, kHigh}, {Phase::Take, kHigh, !level, {}, {}}},
                  {{was, at(kHigh), true}}});
    rise_ = level & !Builder::read(was);
    return rise_;
  }

  void add_drain(Automaton& automaton, QueueId queue, const Term& position) {
    Phase phase = random_phase();
    if (phase == Phase::Take) phase = random_.pick({Phase::Idle, Phase::Peek});
    const Term time = builder_.cell(queue, position, 0);
    Term guard = phase == Phase::Idle || random_.one_in(4) ? is_old(time) : guard_in(phase);
    Actions actions;
    if (!is_common_ && random_.one_in(2)) {
      actions.emplace_back(
          Violate{builder_.cell(queue, position, 1), time, count(1), Cause::Later});
    }
    actions.push_back(random_.one_in(3) ? Action(Clear{queue}) : Pop{queue, random_.one_in(8)});
    add_loop(automaton, phase, has_entries(queue) & guard, std::move(actions));
  }

  void add_queue() {
    locations_ = 1;
    const QueueId queue = builder_.add_queue({"queue", {{"time", Sort::Time}, {"row", Sort::Row}}},
                                             {.expendable = random_.one_in(2)});
    const Term any = has_entries(queue);
    const auto end = [&] { return random_.one_in(2) ? count(0) : size(queue) - count(1); };
    Automaton automaton = stateless("queue");
    for (std::int64_t i = random_.between(0, 2); i > 0; --i) {
      add_drain(automaton, queue, random_.one_in(5) ? end() : count(0));
    }
    Term pushes = condition();
    if (!rise_.is(false) && !random_.one_in(3)) {
      pushes = rise_;
      add_loop(automaton, Phase::Peek, any & !wires_[random_.between(0, 1)], {Pop{queue}});
    }
    if (random_.one_in(6)) pushes = pushes & !any;
    if (random_.one_in(2)) add_loop(automaton, Phase::Take, condition(), {Clear{queue}});
    const Term stamp = random_.one_in(6) ? clock_ : now();
    add_loop(automaton, Phase::Take, pushes, {Push{queue, {stamp, this_row()}}});

    const Term read = random_.one_in(6)   ? less(count(1), size(queue))
                      : random_.one_in(2) ? any
                                          : any & is_old(builder_.cell(queue, end(), 0));
    if (!random_.one_in(3)) add_output(automaton, read);
    if (random_.one_in(3)) queue_reads_.push_back(read);
    finish(std::move(automaton));
  }

  Random& random_;
  Network& network_;
  Builder builder_;
  bool is_common_;
  bool is_timed_ = false;
  std::int64_t locations_ = 1;  ///< Of the automaton at hand.
  std::vector<Term> wires_;
  std::vector<Term> flags_;
  std::vector<Term> queue_reads_;
  Term total_;
  Term counter_;
  Term clock_;
  Term rise_ = flag(false);
};

/// It gives the fields, the intervals and the keys.
Module scaffold(Detail detail) {
  std::string text;
  for (int i = 0; i < kProperties; ++i) {
    constexpr std::array kKeys{"", "", "", " per host", " per host until {s}", " per host idle 6"};
    text += "formula P" + std::to_string(i) + kKeys[i % kKeys.size()] +
            ": always (once[0, 3] p or once[2, 6] q or r or s);\n";
  }
  return construct(check::check_spec({"spec.vigil", text}).spec.value(), {detail});
}

}  // namespace

Module random_module(std::uint64_t seed, Detail detail) {
  Random random(seed);
  Module module = scaffold(detail);
  std::vector<Drive> predicates;
  for (const Stage& stage : module.networks[0].stages) {
    const auto* drive = std::get_if<Drive>(&stage);
    if (drive != nullptr && std::holds_alternative<logic::NodeId>(drive->source)) {
      predicates.push_back(*drive);
    }
  }
  Writer(random, module.spec.graph, module.common.emplace(), predicates, true).write();
  for (Network& network : module.networks) {
    std::vector<Drive> inputs = predicates;
    if (!network.per_key && random.one_in(3)) {
      const std::int64_t wire = random.between(0, std::ssize(module.common->wires) - 1);
      inputs.push_back({{}, Import{static_cast<WireId>(wire)}});
    }
    network = {.property = network.property, .per_key = network.per_key};
    Writer(random, module.spec.graph, network, inputs, false).write();
  }
  verify(module);
  return module;
}

}  // namespace vigil::testing
