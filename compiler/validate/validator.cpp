#include "vigil/validate/validator.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/walk.h"
#include "vigil/trace/printable.h"
#include "vigil/validate/contrast.h"
#include "vigil/validate/product.h"

namespace vigil::validate {
namespace {

using automata::Module;
using automata::Network;

constexpr std::uint64_t kTraces = 256;

/// Whether all that the input's networks name means the same in the output.
bool extends(const logic::Spec& output, const logic::Spec& input) {
  const auto same_interval = [](const logic::Interval& a, const logic::Interval& b) {
    return a.lower == b.lower && a.upper == b.upper;
  };
  const auto same_field = [](const logic::Field& a, const logic::Field& b) {
    return a.request.name == b.request.name && a.request.type == b.request.type && a.hold == b.hold;
  };
  const auto& intervals = input.graph.intervals();
  if (output.graph.size() < input.graph.size()) return false;
  for (std::size_t i = 0; i < input.graph.size(); ++i) {
    const auto id = static_cast<logic::NodeId>(i);
    if (output.graph[id] != input.graph[id]) return false;
  }
  return std::ranges::mismatch(intervals, output.graph.intervals(), same_interval).in1 ==
             intervals.end() &&
         std::ranges::equal(input.fields, output.fields, same_field) &&
         std::ranges::equal(input.constants, output.constants, {}, &logic::Constant::value,
                            &logic::Constant::value);
}

/// Without what only chooses their code.
Cone meaning_of(Cone cone) {
  for (Network* network : {&cone.common, &cone.own}) {
    network->skips = network->packed = false;
    for (automata::Automaton* automaton : automata_of(*network)) automaton->code = {};
  }
  return cone;
}

/// Of one pass.
class Validation {
 public:
  Validation(const std::string& pass, const Module& input, const Module& output)
      : pass_(trace::printable(pass)), input_(input), output_(output) {}

  std::string summary() && {
    if (output_.networks.size() != input_.networks.size() ||
        output_.spec.properties.size() != input_.spec.properties.size() ||
        output_.detail != input_.detail) {
      throw Refuted("the pass " + pass_ + " changes the number of properties, or the detail\n", "");
    }
    is_extension_ = extends(output_.spec, input_.spec);
    for (std::size_t i = 0; i < input_.networks.size(); ++i) classify(i);
    const bool has_changed = unchanged_ < input_.networks.size() || input_.common != output_.common;
    // A proof is of automata, and only these traces try their code.
    std::uint64_t traces = 0;
    for (std::uint64_t seed = 0; has_changed && seed < kTraces; ++seed) {
      if (judge(contrast().traces().random(seed))) ++traces;
    }

    std::size_t tested = 0;
    std::string why;
    for (const auto& [obstacle, count] : obstacles_) {
      tested += count;
      why += (why.empty() ? " (" : ", ") + obstacle + ": " + std::to_string(count);
    }
    std::string line;
    const auto add = [&](std::size_t count, const std::string& what) {
      if (count > 0) line += (line.empty() ? " " : ", ") + std::to_string(count) + " " + what;
    };
    add(unchanged_, "unchanged");
    add(proved_, "proved");
    add(tested, traces > 0 ? "tested on " + std::to_string(traces) + " traces" + why + ")"
                           : "not checked, as no made-up trace could be read");
    return "validate " + pass_ + ":" + (line.empty() ? " no properties" : line) + "\n";
  }

 private:
  void classify(std::size_t property) {
    const Network& input = input_.networks[property];
    const Network& output = output_.networks[property];
    const Cone before = cone_of(input_, property);
    const Cone after = cone_of(output_, property);
    if (!is_extension_) {
      ++obstacles_["a changed specification"];
    } else if (input == output && before == after) {
      ++unchanged_;
    } else if (input.inquiry || output.inquiry) {
      ++obstacles_["event tables"];
    } else if (input.per_key || output.per_key) {
      ++obstacles_["keys"];
    } else if (before != after && meaning_of(before) == meaning_of(after)) {
      ++obstacles_["layout"];
    } else {
      prove(property, before, after);
    }
  }

  void prove(std::size_t property, const Cone& before, const Cone& after) {
    const Proof proof = prove_alike(output_.spec.graph, before, after, detail_of(input_, property));
    if (proof.kind == Proof::Kind::Proved) {
      ++proved_;
    } else if (proof.kind == Proof::Kind::Undecided) {
      ++obstacles_[proof.obstacle];
    } else {
      judge(contrast().traces().spelling(proof.word));
      ++obstacles_["an unconfirmed difference"];
    }
  }

  /// False if the rows cannot be judged.
  bool judge(Rows rows) {
    const std::optional<std::vector<Difference>> differences = contrast().differences(rows);
    if (!differences || differences->empty()) return differences.has_value();

    constexpr std::array kEndings{"a closed end", "an open end",
                                  "an open end, if all that is pending fails"};
    const Difference difference = contrast().shrink(rows, differences->front().property);
    const Sheet& sheet = contrast().traces().sheet();
    throw Refuted("the pass " + pass_ + " changes what '" +
                      trace::printable(input_.spec.properties[difference.property].name) +
                      "' says, at " + kEndings[static_cast<std::size_t>(difference.ending)] +
                      "\n  before: " + difference.input + "\n  after:  " + difference.output +
                      "\non this trace" +
                      (sheet.flags().empty() ? "" : ", read with" + sheet.flags()) + ":\n",
                  sheet.text_of(rows));
  }

  const Contrast& contrast() {
    if (!contrast_) contrast_.emplace(input_, output_);
    return *contrast_;
  }

  std::string pass_;
  const Module& input_;
  const Module& output_;
  std::optional<Contrast> contrast_;
  bool is_extension_ = false;
  std::size_t unchanged_ = 0;
  std::size_t proved_ = 0;
  std::map<std::string, std::size_t> obstacles_;  ///< How many properties each kept from a proof.
};

class Validator : public passes::Observer {
 public:
  explicit Validator(std::function<void(const std::string&)> say) : say_(std::move(say)) {}

  void before(const passes::Pass& /*pass*/, const automata::Obligations& input) override {
    input_ = automata::construct(input);
  }
  void before(const passes::Pass& /*pass*/, const Module& input) override { input_ = input; }
  void after(const passes::Pass& pass, const automata::Obligations& output,
             const passes::Record& record) override {
    after(pass, automata::construct(output), record);
  }
  void after(const passes::Pass& pass, const Module& output,
             const passes::Record& /*record*/) override {
    say_(Validation(pass.name, input_, output).summary());
  }

 private:
  std::function<void(const std::string&)> say_;
  Module input_;
};

}  // namespace

std::shared_ptr<passes::Observer> validator(std::function<void(const std::string&)> say) {
  return std::make_shared<Validator>(std::move(say));
}

}  // namespace vigil::validate
