#include "vigil/host/system/troupe.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "vigil/runner/tasks/library.h"
#include "vigil/trace/printable.h"

namespace vigil::host {
namespace {

std::string_view file_of(VigilPlace place) { return place.file != nullptr ? place.file : ""; }

std::string place_of(VigilPlace place, const std::string& feature) {
  if (file_of(place).empty()) return feature;
  return std::string(place.file) + ":" + std::to_string(place.line);
}

Emitted::Field owning(const VigilField& field) {
  const VigilValue& value = field.value;
  switch (value.kind) {
    case VigilBool: return {field.name, value.integer != 0};
    case VigilInteger: return {field.name, value.integer};
    case VigilNumber: return {field.name, value.number};
    case VigilText: return {field.name, std::string(std::string_view(value.text, value.size))};
    default: return {field.name, std::monostate()};
  }
}

Fault fault_of(Fault::Kind kind, const runner::Fault& fault, const std::string& feature) {
  return {kind, feature, trace::printable(place_of(fault.place, feature) + ": " + fault.message)};
}

}  // namespace

Troupe::Troupe(const SystemOptions& options, Witness& witness, const std::int64_t& now,
               std::function<std::int64_t()> stamp)
    : options_(options),
      witness_(witness),
      now_(now),
      stamp_(std::move(stamp)),
      random_(options.seed) {}

Troupe::~Troupe() {
  for (const auto& [entry, part] : parts_) scheduler_.abandon(entry);
}

// Not a standard distribution, whose results differ from one C++ library to the next.
std::uint32_t Troupe::draw(std::size_t count) {
  return count == 1 ? 0 : static_cast<std::uint32_t>(random_() % count);
}

bool Troupe::step() {
  const std::span<const std::uint64_t> ready = scheduler_.ready();
  // A condition has failed, so those that were ready may be gone.
  if (stop_the_faulty()) return true;
  if (ready.empty()) return false;
  scheduler_.resume(ready[draw(ready.size())]);
  deadlock_known_ = false;
  stop_the_faulty();
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  return true;
}

bool Troupe::stop_the_faulty() {
  bool any = false;
  while (const std::optional<runner::Fault> fault = scheduler_.take_fault()) {
    witness_.note(fault_of(Fault::Kind::Stopped, *fault, parts_.at(fault->task.entry)->feature));
    scheduler_.abandon(fault->task.entry);
    any = true;
  }
  return any;
}

void Troupe::look_for_deadlock() {
  if (std::exchange(deadlock_known_, true)) return;
  if (const std::optional<runner::Fault> fault = scheduler_.deadlock()) {
    witness_.note(fault_of(Fault::Kind::Deadlock, *fault, parts_.at(fault->task.entry)->feature));
  }
}

Troupe::Leavers Troupe::leavers(const Parts& next) const {
  Leavers found;
  for (const auto& [entry, part] : parts_) {
    if (std::ranges::count(next, part) > 0) continue;
    found.hold_mutex |= scheduler_.holds_mutex(entry);
    std::ranges::copy(part->requirements, std::back_inserter(found.requirements));
  }
  return found;
}

bool Troupe::runs_all_of(const Parts& parts) const {
  return std::ranges::all_of(parts, [&](const std::shared_ptr<const Part>& part) {
    return std::ranges::any_of(parts_, [&](const auto& one) { return one.second == part; });
  });
}

void Troupe::change_to(const Parts& next, ContextValues context, Handover& handover) {
  context_ = std::move(context);
  Parts coming = next;
  for (auto at = parts_.begin(); at != parts_.end();) {
    if (std::erase(coming, at->second) > 0) {
      ++at;
      continue;
    }
    handover.stopped.push_back(at->second->feature);
    scheduler_.abandon(at->first);
    at = parts_.erase(at);
  }
  forget_unused_objects();
  for (const auto& part : coming) {
    parts_[next_entry_] = part;
    if (part->entry != nullptr) scheduler_.start(*part->entry, next_entry_, part->feature);
    ++next_entry_;
    handover.started.push_back(part->feature);
  }
  stop_the_faulty();
  std::ranges::sort(handover.stopped);
  std::ranges::sort(handover.started);
}

void Troupe::forget_unused_objects() {
  const auto runs = [&](const std::shared_ptr<const LoadedLibrary>& library) {
    return std::ranges::any_of(parts_,
                               [&](const auto& one) { return one.second->library == library; });
  };
  std::vector<std::string> unused;
  for (const auto& [name, libraries] : sharers_) {
    if (std::ranges::none_of(libraries, runs)) unused.push_back(name);
  }
  // The libraries go first, since their destructors may use the objects.
  for (const std::string& name : unused) sharers_.erase(name);
  for (const std::string& name : unused) scheduler_.forget(name);
}

Names Troupe::running() const {
  Names names;
  for (const auto& [entry, part] : parts_) names.push_back(part->feature);
  std::ranges::sort(names);
  return names;
}

void Troupe::emit(const runner::TaskInfo& task, VigilPlace place, const char* event,
                  std::span<const VigilField> fields) {
  const std::string& feature = parts_.at(task.entry)->feature;
  Emitted emitted{event, {}, feature, task.name, place_of(place, feature), stamp_()};
  for (const VigilField& field : fields) emitted.fields.push_back(owning(field));
  witness_.note(std::move(emitted));
}

std::uint32_t Troupe::choose(const runner::TaskInfo& task, VigilPlace place, std::uint32_t count) {
  if (!options_.choose || thrown_) return draw(count);
  try {
    const std::string& feature = parts_.at(task.entry)->feature;
    const auto chosen = options_.choose({feature, task.name, file_of(place), place.line, count});
    if (!chosen) return draw(count);
    if (*chosen < count) return *chosen;
    throw std::out_of_range(trace::printable(place_of(place, feature)) + ": the host chose " +
                            std::to_string(*chosen) + ", but the choices are 0 to " +
                            std::to_string(count - 1));
  } catch (...) {
    thrown_ = std::current_exception();
  }
  return draw(count);
}

VigilValue Troupe::context(const char* name) {
  const auto found = context_.find(name);
  if (found == context_.end()) return {VigilMissing, 0, 0, "", 0};
  VigilValue value = runner::abi_value(found->second);
  if (value.kind == VigilText)
    value.text = texts_read_.emplace(value.text, value.size).first->c_str();
  return value;
}

void Troupe::shared(const runner::TaskInfo& task, std::string_view name) {
  auto found = sharers_.find(name);
  if (found == sharers_.end()) found = sharers_.try_emplace(std::string(name)).first;
  found->second.insert(parts_.at(task.entry)->library);
}

}  // namespace vigil::host
