#include "vigil/against/likeness.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <vector>

#include "vigil/lint/uses.h"
#include "vigil/trace/names.h"

namespace vigil::against {
namespace {

using logic::NodeId;
using logic::Op;

std::string folded_name(const logic::Spec& spec, logic::FieldId id) {
  return trace::fold_name(spec.fields[index(id)].request.name);
}

class Shaper {
 public:
  explicit Shaper(const logic::Spec& spec) : spec_(spec), graph_(spec.graph) {}

  Shape of(const logic::Property& property) && {
    if (property.scope.opens) walk(property.scope.opens->node, {.helps = false, .searches = "Q"});
    if (property.scope.closes) walk(property.scope.closes->node, {.searches = "R"});
    if (property.trigger) walk(property.trigger->node, {.helps = false});
    walk(property.demand.node, {.concludes = true});
    int earliest = found_.empty() ? 0 : found_.front().first.row;
    for (const auto& each : found_) earliest = std::min(earliest, each.first.row);
    for (auto& [test, concludes] : found_) {
      test.row -= earliest;
      shape_.tests.insert(test);
      if (concludes) shape_.concluded.insert(test);
    }
    if (property.per) {
      for (const logic::Condition& part : property.per->parts)
        shape_.key.insert(subject(part.node));
    }
    for (const logic::FieldId id : lint::uses_of(spec_, property).fields) {
      const std::string name = folded_name(spec_, id);
      if (!shape_.key.contains(name) ||
          std::ranges::count(shape_.tests, name, &Shape::Test::field) > 0) {
        shape_.fields.insert(name);
      }
    }
    return std::move(shape_);
  }

 private:
  struct Place {
    bool helps = true;
    bool concludes = false;
    std::string searches = {};
    int row = 0;

    auto operator<=>(const Place&) const = default;
  };

  [[nodiscard]] const logic::Literal* literal_at(NodeId id) const {
    const auto& detail = graph_[id].detail;
    const auto* constant = std::get_if<logic::ConstantId>(&detail);
    if (constant == nullptr) return std::get_if<logic::Literal>(&detail);
    return std::get_if<logic::Literal>(&spec_.constants[index(*constant)].value);
  }

  /// The first field under a value, or nothing.
  [[nodiscard]] std::string subject(NodeId id) const {
    for (std::set<NodeId> pending{id}; !pending.empty();) {
      const logic::Node& node = graph_[pending.extract(std::prev(pending.end())).value()];
      if (const auto* field = std::get_if<logic::FieldId>(&node.detail)) {
        return folded_name(spec_, *field);
      }
      pending.insert(node.operands.begin(), node.operands.end());
    }
    return {};
  }

  void walk(NodeId id, Place place) {
    // Lets can make a small graph unfold into a vast tree.
    constexpr std::size_t kMostVisits = 2000;
    if (visited_.size() >= kMostVisits || !visited_.emplace(id, place).second) return;
    const logic::Node& node = graph_[id];
    if (node.op == Op::Not) place.helps = !place.helps;
    if (node.op == Op::Until || node.op == Op::Since) {
      const auto* meanwhile = std::get_if<bool>(literal_at(node.operands.front()));
      const bool is_ahead = node.op == Op::Until;
      if (meanwhile != nullptr && !*meanwhile) {
        place.row += is_ahead ? 1 : -1;
      } else {
        place.searches += is_ahead ? (place.helps ? 'F' : 'G') : (place.helps ? 'O' : 'H');
      }
    }
    if (node.op == Op::Excess) place.searches += 'N';
    if (node.op < Op::Not || node.op > Op::Excess) return add_test(node, place);
    for (const NodeId operand : node.operands) walk(operand, place);
  }

  void add_test(const logic::Node& node, const Place& place) {
    if (node.kind != logic::Kind::Formula || node.operands.empty()) return;
    const bool is_mirrored = subject(node.operands.front()).empty();
    const NodeId value = is_mirrored ? node.operands.back() : node.operands.front();
    const NodeId other = is_mirrored ? node.operands.front() : node.operands.back();
    const bool is_upper = node.op == Op::Less || node.op == Op::LessEqual;
    const bool is_order = is_upper || node.op == Op::Greater || node.op == Op::GreaterEqual;
    const std::string relation = !is_order ? equation(node.op, literal_at(other), place.helps)
                                 : (is_upper != is_mirrored) == place.helps ? "<"
                                                                            : ">";
    const int row = place.row - (graph_[value].op == Op::Prev ? 1 : 0);
    found_.push_back({{place.searches, row, subject(value), relation}, place.concludes});
  }

  std::string equation(Op op, const logic::Literal* literal, bool helps) {
    bool is_equal = helps != (op == Op::NotEqual);
    std::string value = op == Op::Truth ? "true" : "?";
    if (const auto* truth = std::get_if<bool>(literal)) {
      is_equal = is_equal == *truth;
      value = "true";
    } else if (const auto* text = std::get_if<std::string>(literal)) {
      value = *shape_.words.insert(*text).first;
    } else if (literal != nullptr) {
      value = std::visit([](const auto& number) { return fmt::format("{}", number); }, *literal);
    }
    return (is_equal ? "=" : "!=") + value;
  }

  const logic::Spec& spec_;
  const logic::Graph& graph_;
  Shape shape_;
  std::set<std::pair<NodeId, Place>> visited_;
  std::vector<std::pair<Shape::Test, bool>> found_;
};

std::vector<Shape::Test> tests_only_in(const Shape& a, const Shape& b) {
  std::vector<Shape::Test> tests;
  std::ranges::set_difference(a.tests, b.tests, std::back_inserter(tests));
  return tests;
}

}  // namespace

Shape shape_of(const logic::Spec& spec, const logic::Property& property) {
  return Shaper(spec).of(property);
}

bool overlap(const std::set<std::string>& a, const std::set<std::string>& b) {
  return std::ranges::any_of(a, [&](const std::string& name) { return b.contains(name); });
}

Likeness likeness(const Shape& requirement, const Shape& rule) {
  if (requirement.tests.empty() || requirement.key != rule.key) return Likeness::None;
  const std::vector<Shape::Test> gone = tests_only_in(requirement, rule);
  const std::vector<Shape::Test> added = tests_only_in(rule, requirement);
  if (gone.empty()) return added.empty() ? Likeness::SameShape : Likeness::MoreTests;
  // Two responses to one trigger can both come, so neither takes the other's place.
  const Shape::Test& old = gone.front();
  const auto replaces = [&](const Shape::Test& test) {
    return rule.concluded.contains(test) && test.searches.empty() &&
           std::tie(test.searches, test.row, test.field) ==
               std::tie(old.searches, old.row, old.field);
  };
  const bool is_rival = gone.size() == 1 && !added.empty() &&
                        std::ranges::all_of(added, replaces) &&
                        !std::ranges::includes(rule.tests, requirement.concluded);
  return is_rival ? Likeness::OtherValue : Likeness::None;
}

}  // namespace vigil::against
