#include "vigil/runner/decoder.h"

#include <algorithm>
#include <utility>

namespace vigil::runner {
namespace {

std::string_view kept_in(std::set<std::string, std::less<>>& texts, std::string_view text) {
  const auto known = texts.find(text);
  return known != texts.end() ? *known : *texts.emplace(text).first;
}

Field read_field(wire::Reader& log) {
  const std::string_view name = log.text();
  const VigilValue value = wire::get_value(log);
  switch (value.kind) {
    case VigilMissing: return {name, {}};
    case VigilBool: return {name, value.integer != 0};
    case VigilInteger: return {name, value.integer};
    case VigilNumber: return {name, value.number};
    case VigilText: return {name, std::string_view(value.text, value.size)};
    default: throw CorruptLog{};
  }
}

}  // namespace

void wire::overrun() { throw CorruptLog{}; }

Place Decoder::place_of(wire::Spot spot) const {
  if (spot.file == 0 || spot.file > files_.size()) return {};
  return {files_[spot.file - 1], spot.line};
}

TaskId Decoder::task_of(std::uint32_t number) const {
  if (number >= path_.tasks.size()) throw CorruptLog{};
  return number;
}

void Decoder::read_step(wire::Reader& log) {
  const auto step = log.get<wire::StepRecord>();
  const auto kind = static_cast<StepKind>(step.kind);
  if (kind > StepKind::Finish || step.taken >= step.alternatives || step.time < path_.time) {
    throw CorruptLog{};
  }
  path_.steps.push_back({kind, step.preemptible != 0, task_of(step.task), task_of(step.next),
                         step.alternatives, step.taken, step.time, place_of(step.spot)});
  path_.time = step.time;
}

void Decoder::read_event(wire::Reader& log) {
  const auto event = log.get<wire::EventRecord>();
  const std::string_view name = log.text();
  for (std::uint32_t i = 0; i < event.fields; ++i) {
    if (fields_.size() == fields_.capacity()) {
      // Earlier events point into it.
      std::vector<Field> larger;
      larger.reserve(2 * fields_.size() + 16);
      larger.assign(fields_.begin(), fields_.end());
      for (Event& earlier : path_.events) {
        earlier.fields = {larger.data() + (earlier.fields.data() - fields_.data()),
                          earlier.fields.size()};
      }
      fields_ = std::move(larger);
    }
    fields_.push_back(read_field(log));
  }
  path_.events.push_back({name, std::span(fields_).last(event.fields), task_of(event.task),
                          static_cast<std::uint32_t>(path_.steps.size()), path_.time,
                          place_of(event.spot)});
}

bool Decoder::read(wire::Reader& log) {
  path_.tasks.clear();
  path_.steps.clear();
  path_.events.clear();
  path_.time = 0;
  path_.output = {};
  fields_.clear();
  files_.clear();
  while (!log.at_end()) {
    switch (log.get<wire::Tag>()) {
      case wire::Tag::File: files_.push_back(kept_in(all_files_, log.text())); break;
      case wire::Tag::ContextRead: kept_in(context_read_, log.text()); break;
      case wire::Tag::Step: read_step(log); break;
      case wire::Tag::Event: read_event(log); break;
      case wire::Tag::Task: {
        const auto entry = log.get<std::uint32_t>();
        if (entry >= entries_) throw CorruptLog{};
        path_.tasks.push_back({log.text(), entry});
        break;
      }
      case wire::Tag::Ending: {
        const auto ending = log.get<wire::EndingRecord>();
        if (ending.kind > static_cast<std::uint32_t>(EndingKind::Diverged)) throw CorruptLog{};
        end(static_cast<EndingKind>(ending.kind), std::string(log.text()), ending.code, ending.task,
            ending.spot);
        return true;
      }
      default: throw CorruptLog{};
    }
  }
  return false;
}

void Decoder::end(EndingKind kind, std::string message, int code, std::uint32_t task,
                  wire::Spot spot) {
  // So that `Ending::task` is an index, even if the child died before it had logged a task.
  if (path_.tasks.empty() && entries_ > 0) path_.tasks.push_back({"the first task", 0});
  path_.ending = {kind, task < path_.tasks.size() ? task : 0, place_of(spot), code,
                  std::move(message)};
}

}  // namespace vigil::runner
