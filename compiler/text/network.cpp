#include "vigil/text/network.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "vigil/automata/claims/tables.h"
#include "vigil/automata/words.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/logic/formulas.h"
#include "vigil/logic/readings.h"
#include "vigil/text/edges.h"
#include "vigil/text/terms.h"

namespace vigil::text {
namespace {

namespace words = automata::words;
using automata::Extent;
using automata::Sort;
using logic::NodeId;
using Kind = Token::Kind;
using Part = automata::Fault::Part;

// clang-format off
enum class Item : std::uint8_t {
  Wire, Register, Queue, Drive, Feed, Automaton, Replay,
  Per, Triggers, Readings, Memo, Judge, Skips, Packed,  // Each of these once at most.
};
constexpr words::List<14> kItems{
    "wire", "register", "queue", "drive", "feed", "automaton", "replay",
    "per", "triggers", "readings", "memo", "judge", "skips", "packed"};
// clang-format on

class NetworkReader {
 public:
  NetworkReader(Cursor& cursor, const Surroundings& around)
      : in_(cursor),
        around_(around),
        resolver_(around.resolver),
        scope_{cursor, around.resolver, around.spec},
        network_(scope_.network) {}

  Monitor read() && {
    std::set<Item> seen;
    for (in_.open_block(); !in_.closes_block();) {
      const Token& keyword = in_.peek();
      if (in_.is_at("->", 1)) fail(keyword.span, "an edge stands within 'automaton NAME {'");
      const Item item = in_.one_of<Item>(kItems);
      if (item >= Item::Per && !seen.insert(item).second) {
        fail(keyword.span, fmt::format("'{}' is given twice", keyword.text));
      }
      if (item == Item::Automaton) {
        read_automaton(scope_, keyword);
      } else if (item == Item::Replay) {
        read_replay(scope_, keyword);
      } else {
        read_line(item, keyword);
        in_.take(";");
        in_.end_line();
      }
    }
    return {std::move(network_), std::move(scope_.places), std::move(scope_.wires),
            std::move(per_)};
  }

 private:
  void read_line(Item item, const Token& keyword) {
    Part part = Part::Reports;
    switch (item) {
      case Item::Wire: return declare_wires();
      case Item::Drive: return drive(keyword);
      case Item::Feed: return feed(keyword);
      case Item::Judge: return judge(keyword);
      case Item::Skips: network_.skips = true; return;
      case Item::Packed: network_.packed = true; return;
      case Item::Register:
        declare_register();
        part = Part::Register;
        break;
      case Item::Queue:
        declare_queue();
        part = Part::Queue;
        break;
      case Item::Per:
        per(keyword);
        part = Part::Keys;
        break;
      case Item::Readings: readings(keyword); break;
      case Item::Memo: memo(); break;
      default:
        network_.triggers = static_cast<automata::RegisterId>(
            scope_.registers.find(in_.expect(Kind::Register, "a $register")));
    }
    scope_.places[part].push_back(in_.since(keyword));
  }

  void declare_wires() {
    do {
      const Token& name = in_.expect(Kind::Wire, "a %wire");
      scope_.wires.declare(name);
      network_.wires.push_back({name.text});
    } while (in_.take_joint(","));
  }

  void declare_register() {
    const Token& name = in_.expect(Kind::Register, "a $register");
    in_.expect(":");
    const Sort sort = in_.one_of<Sort>(words::kSorts);
    automata::Register reg{name.text, sort, sort == Sort::Row ? kNoRow : 0};
    if (in_.take("=")) {
      const Token& first = in_.peek();
      const automata::Term value = read_term(scope_, sort);
      if (value.op != automata::Term::Op::Constant) {
        fail(in_.since(first), "a register starts as a constant",
             sort == Sort::Time ? "for a time, that is 0 or a number of ticks" : "");
      }
      reg.initial = value.value;
    }
    reg.role = in_.take_one_of<automata::Role>(words::kRoles).value_or(automata::Role::State);
    scope_.registers.declare(name);
    network_.registers.push_back(std::move(reg));
  }

  void declare_queue() {
    const Token& name = in_.expect(Kind::Queue, "a @queue");
    scope_.queues.declare(name);
    automata::Queue queue{name.text};
    Names& columns = scope_.columns.emplace_back("column");
    in_.expect("(");
    do {
      const Token& column = in_.name("a column");
      columns.declare(column);
      in_.expect(":");
      queue.columns.push_back({column.text, in_.one_of<Sort>(words::kSorts)});
    } while (in_.take_joint(","));
    in_.expect(")");
    queue.run_length = in_.take("run_length");
    Extent& extent = queue.extent;
    extent.expendable = in_.take("expendable");
    extent.kind = in_.take_one_of<Extent::Kind>(words::kExtents).value_or(Extent::Kind::Unlimited);
    if (extent.kind == Extent::Kind::Fixed) {
      extent.entries = in_.integer();
    } else if (extent.kind == Extent::Kind::Lag) {
      extent.formulas = waits(0);
    } else if (extent.kind != Extent::Kind::Unlimited) {
      extent.interval = resolver_.interval(in_);
    }
    network_.queues.push_back(std::move(queue));
  }

  /// Formulas that wait as long as the text says, and mean nothing else.
  std::vector<NodeId> waits(int depth) {
    constexpr int kMostDepth = 600;
    if (depth > kMostDepth) fail(in_.peek().span, "this is nested too deeply");
    std::vector<NodeId> formulas;
    in_.expect("(");
    while (!in_.take(")")) {
      if (!formulas.empty()) in_.expect(",");
      formulas.push_back(wait(depth));
    }
    return formulas;
  }

  NodeId wait(int depth) {
    enum class Wait : std::uint8_t { Until, TimeLeft, Next };
    constexpr words::List<3> kWaits{"until", "time_left", "next"};
    logic::Formulas make(around_.spec.graph);
    const Wait kind = in_.one_of<Wait>(kWaits);
    const logic::IntervalId ages = kind == Wait::Next ? logic::kUntimed : resolver_.interval(in_);
    if (kind == Wait::TimeLeft) return make.time_left(ages);
    std::vector<NodeId> inner{make.constant(true)};
    if (in_.is_at("(")) {
      for (const NodeId each : waits(depth + 1)) inner.push_back(each);
    }
    // Joined in pairs, so that a long list makes a shallow graph.
    for (std::size_t i = 0; i + 1 < inner.size(); i += 2) {
      inner.push_back(make.both(inner[i], inner[i + 1]));
    }
    return kind == Wait::Next ? make.next(inner.back()) : make.eventually(inner.back(), {ages});
  }

  void drive(const Token& keyword) {
    automata::Drive stage{scope_.driven_wire(), {}};
    in_.expect("=");
    const std::size_t after = in_.peek(1).kind == Kind::Tag ? 2 : 1;
    if (in_.is_at(Kind::Braced) && (in_.peek(after).kind == Kind::Break || in_.is_at(";", after))) {
      stage.source = resolver_.node(in_);
    } else if (const Token& first = in_.peek(); in_.take("common")) {
      if (around_.common == nullptr) fail(first.span, "no 'common' comes before this block");
      const std::size_t wire = around_.common->wires.find(in_.expect(Kind::Wire, "a %wire"));
      stage.source = automata::Import{static_cast<automata::WireId>(wire)};
    } else if (in_.take("foresee")) {
      const bool in_order = in_.take("in_order");
      const bool truth = !in_.take("not");
      stage.source = automata::Foresight{resolver_.node(in_), truth, in_order};
    } else {
      stage.source = read_term(scope_, Sort::Flag);
    }
    scope_.add(std::move(stage), in_.since(keyword));
  }

  void feed(const Token& keyword) {
    const NodeId formula = resolver_.node(in_);
    in_.expect("=");
    automata::Feed stage{formula, read_term(scope_, Sort::Flag)};
    scope_.add(std::move(stage), in_.since(keyword));
  }

  void per(const Token& keyword) {
    automata::PerKey per;
    if (around_.property != nullptr) {
      keys_of_property(keyword, per);
    } else {
      keys_by_hand(per);
    }
    if (in_.take("until")) {
      const Token& first = in_.peek();
      per.completes = read_term(scope_, Sort::Flag);
      const bool is_braced = first.kind == Kind::Braced && first.span.end == in_.since(first).end;
      const std::string text = trimmed(is_braced ? first.text : in_.source()[in_.since(first)]);
      if (per_) per_->until = {{}, text};
    }
    if (in_.take("idle")) per.idle = resolver_.interval(in_);
    if (per_) per_->idle = per.idle;
    if (in_.take("table_of")) per.table_of = around_.monitors.find(in_.name("a monitor's name"));
    network_.per_key = std::move(per);
  }

  void keys_of_property(const Token& keyword, automata::PerKey& per) {
    const std::optional<logic::Keying>& keying = around_.property->per;
    if (!keying) fail(keyword.span, "the property has no keys");
    for (const logic::Condition& part : keying->parts) {
      if (!per.parts.empty()) in_.expect(",");
      resolver_.expect_node(in_, part.node, "key");
      per.parts.push_back(part.node);
    }
    per.joins = keying->joins;
    if (!per.joins) return;
    in_.expect("joins");
    resolver_.expect_node(in_, *per.joins, "rows");
  }

  void keys_by_hand(automata::PerKey& per) {
    per_.emplace();
    do {
      std::string name = trimmed(in_.peek().text);
      per.parts.push_back(resolver_.node(in_, Resolver::Kind::Key));
      if (name.size() > 2 && name.front() == '`') name = name.substr(1, name.size() - 2);
      per_->parts.push_back({per.parts.back(), std::move(name)});
    } while (in_.take_joint(","));
  }

  void readings(const Token& keyword) {
    if (around_.is_common) {
      do {
        network_.readings.push_back(resolver_.node(in_, Resolver::Kind::Window));
      } while (in_.take_joint(","));
      return;
    }
    if (around_.property != nullptr && !around_.property->claim) {
      network_.readings = logic::readings_of(around_.spec, *around_.property);
    }
    if (network_.readings.empty()) {
      fail(keyword.span, "readings are those of a property in 'spec', and here there are none");
    }
    for (const NodeId& reading : network_.readings) {
      if (&reading != network_.readings.data()) in_.expect(",");
      resolver_.expect_node(in_, reading, "reading");
    }
  }

  void memo() {
    in_.expect("if");
    automata::Memo memo{read_term(scope_, Sort::Flag), std::vector<bool>(network_.readings.size())};
    in_.expect("keeps");
    do {
      const Token& first = in_.peek();
      const auto position = static_cast<std::size_t>(in_.integer());
      if (position >= memo.is_kept.size()) fail(in_.since(first), "there is no such reading");
      memo.is_kept[position] = true;
    } while (in_.take_joint(","));
    network_.memo = std::move(memo);
  }

  void judge(const Token& keyword) {
    logic::Property* const property = around_.property;
    if (property == nullptr || !property->claim) {
      fail(keyword.span, "only a ParTraP property in 'spec' can be judged from tables");
    }
    const auto strategy = in_.one_of<logic::Strategy::Kind>(words::kStrategies);
    if (strategy != logic::Strategy::Kind::Tables &&
        strategy != automata::strategy_for(around_.spec, *property->claim)) {
      fail(in_.since(keyword), "the property cannot be judged in this way",
           "'judge at_end' suits every one");
    }
    // This undoes the choice of a stream.
    property->strategy = {strategy};
    property->per.reset();
    property->demand.node = logic::Formulas(around_.spec.graph).constant(true);
    network_.inquiry =
        automata::inquiry_of(around_.spec, *property->claim, strategy, in_.take("notes"));
  }

  Cursor& in_;
  const Surroundings& around_;
  Resolver& resolver_;
  Scope scope_;
  automata::Network& network_;
  std::optional<logic::Keying> per_;
};

}  // namespace

Monitor read_network(Cursor& cursor, const Surroundings& around) {
  return NetworkReader(cursor, around).read();
}

}  // namespace vigil::text
