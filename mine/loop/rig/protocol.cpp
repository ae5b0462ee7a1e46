#include "vigil/mine_loop/rig/protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

using Message = nlohmann::ordered_json;
using trace::excerpt;

/// Every integer up to here is a double, and so is the difference of two.
constexpr double kLargestInputNumber = 1e15;
constexpr int kDeepestMessage = 32;
constexpr std::size_t kMostAnswerFields = 1000;

Message object_in(std::string_view line, std::string_view what) {
  std::size_t keys = 0;
  const auto vet = [&](int depth, Message::parse_event_t event, const Message&) {
    if (event == Message::parse_event_t::key) ++keys;
    if (depth > kDeepestMessage || keys > kMostAnswerFields) {
      throw RigFailure(fmt::format("{} has more than {} fields or {} levels: {}", what,
                                   kMostAnswerFields, kDeepestMessage, excerpt(line)));
    }
    return true;
  };
  Message message = Message::parse(line, vet, false);
  if (message.is_object()) return message;
  throw RigFailure(
      fmt::format("{} is not a JSON object: {}\n  help: a rig's own notes belong on "
                  "its standard error",
                  what, excerpt(line)));
}

Reading reading_in(const Message& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  return {};
}

std::string json_of_reading(const Reading& reading) {
  if (const auto* truth = std::get_if<bool>(&reading)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<double>(&reading)) return fmt::format("{}", *number + 0.0);
  if (const auto* text = std::get_if<std::string>(&reading)) return Message(*text).dump();
  return "null";
}

[[noreturn]] void refuse_input(const std::string& name, std::string_view fault) {
  throw RigFailure(fmt::format("its input {} {}", excerpt(name), fault));
}

Input choices_in(const std::string& name, const Message& list) {
  if (list.empty()) refuse_input(name, "has no choices");
  Input input{.name = name, .choices = {}};
  for (const Message& choice : list) {
    Reading reading = reading_in(choice);
    if (reading.index() == 0 || reading.index() != reading_in(list.front()).index()) {
      refuse_input(name, "must have choices of one kind: texts, numbers or Booleans");
    }
    if (choice.is_number() && std::abs(choice.get<double>()) > kLargestInputNumber) {
      refuse_input(name, "has a choice beyond ±1e15");
    }
    input.choices.push_back(std::move(reading));
  }
  return input;
}

Input range_in(const std::string& name, const Message& range) {
  for (const auto& [key, value] : range.items()) {
    if (key == "real" ? !value.is_boolean() : key != "min" && key != "max") {
      refuse_input(name,
                   "has " + excerpt(key) + R"(, but a range takes "min", "max" and "real": true)");
    }
  }
  const auto end = [&](const char* key) {
    if (!range.contains(key) || !range[key].is_number()) {
      refuse_input(name, fmt::format("needs a number as its \"{}\"", key));
    }
    const double number = range[key].get<double>();
    if (std::abs(number) > kLargestInputNumber) refuse_input(name, "has an end beyond ±1e15");
    return number;
  };
  const double least = end("min");
  const double most = end("max");
  if (least > most) refuse_input(name, R"(has a "min" above its "max")");
  if (range.value("real", false)) return Input::of_reals(name, least, most);
  if (least != std::floor(least) || most != std::floor(most)) {
    refuse_input(name, R"(has an end that is not an integer, so it needs "real": true)");
  }
  return Input::of_integers(name, least, most);
}

std::string members_of_step(const std::vector<Input>& inputs, const Action& action) {
  std::string text;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (i > 0) text += ", ";
    text += Message(inputs[i].name).dump() + ": " + json_of_reading(inputs[i].at(action[i]));
  }
  return text;
}

/// Takes the inputs that it repeats out of `object`.
void flatten_answer(Message& object, const std::string& prefix, const std::vector<Input>& inputs,
                    const Action& action, Answer& answer) {
  for (auto member = object.begin(); member != object.end();) {
    std::string name = prefix + member.key();
    const auto input = std::ranges::find(inputs, name, &Input::name);
    if (input != inputs.end()) {
      const Reading sent = input->at(action[static_cast<std::size_t>(input - inputs.begin())]);
      if (reading_in(*member) != sent) {
        throw RigFailure(
            fmt::format("its answer has {} for the input {}, but the step had {}",
                        excerpt(member->dump()), excerpt(name), excerpt(json_of_reading(sent))),
            true);
      }
      member = object.erase(member);
      continue;
    }
    if (member->is_object()) {
      flatten_answer(*member, name + ".", inputs, action, answer);
    } else {
      answer.fields.emplace_back(std::move(name), reading_in(*member));
    }
    ++member;
  }
}

}  // namespace

std::vector<Input> read_declaration(std::string_view line) {
  const Message message = object_in(line, "its first line");
  if (!message.contains("protocol") || !message.contains("inputs") ||
      !message["inputs"].is_object()) {
    throw RigFailure(R"(its first line must be {"protocol": 1, "inputs": {…}}, but is )" +
                     excerpt(line));
  }
  if (message["protocol"] != kProtocolVersion) {
    throw RigFailure(fmt::format("it speaks protocol {}, and this vigil speaks {}",
                                 excerpt(message["protocol"].dump()), kProtocolVersion));
  }
  std::vector<Input> inputs;
  for (const auto& [name, domain] : message["inputs"].items()) {
    if (name.empty()) refuse_input(name, "needs a name");
    if (domain == "boolean") {
      inputs.push_back(Input::of_booleans(name));
    } else if (domain.is_array()) {
      inputs.push_back(choices_in(name, domain));
    } else if (domain.is_object()) {
      inputs.push_back(range_in(name, domain));
    } else {
      refuse_input(name,
                   R"(must be "boolean", a list of choices or {"min": …, "max": …}, but is )" +
                       excerpt(domain.dump()));
    }
  }
  return inputs;
}

std::string reset_message(std::uint32_t seed) { return fmt::format("{{\"reset\": {}}}\n", seed); }

std::string step_message(const std::vector<Input>& inputs, const Action& action) {
  return "{\"step\": {" + members_of_step(inputs, action) + "}}\n";
}

Answer read_answer(std::string_view line, const std::vector<Input>& inputs, const Action& action) {
  Message message = object_in(line, "its answer");
  Answer answer;
  flatten_answer(message, "", inputs, action, answer);
  answer.row = "{" + members_of_step(inputs, action);
  for (const auto& [name, value] : message.items()) {
    if (answer.row.size() > 1) answer.row += ", ";
    answer.row += Message(name).dump() + ": " + value.dump();
  }
  answer.row += "}\n";
  return answer;
}

}  // namespace vigil::mine
