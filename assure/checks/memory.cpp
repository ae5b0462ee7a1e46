#include "vigil/checks/memory.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "vigil/change/difference.h"
#include "vigil/diagnostics/joined.h"

namespace vigil::checks {
namespace {

constexpr std::size_t kMostConfigurations = 4096;
constexpr std::size_t kMostContexts = 8;
constexpr std::int64_t kSecond = 1'000'000'000;

std::optional<Stamp> stamp_of(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return Stamp{path, status.st_dev, status.st_ino, status.st_size,
               status.st_ctim.tv_sec * kSecond + status.st_ctim.tv_nsec};
}

/// Two changes within one tick of a file system's clock leave the same stamp.
bool was_settled(const Stamp& stamp, std::int64_t at) {
  const std::int64_t tick = stamp.changed % kSecond == 0 ? 2 * kSecond : kSecond / 50;
  return stamp.changed + tick < at;
}

std::vector<std::filesystem::path> libraries_of(const runner::Setup& setup) {
  std::vector<std::filesystem::path> libraries;
  libraries.reserve(setup.entries.size());
  for (const runner::Entry& entry : setup.entries) libraries.push_back(entry.library);
  return libraries;
}

std::optional<runner::ContextValue> value_in(const runner::Setup& setup, const std::string& name) {
  const auto found = setup.context.find(name);
  return found == setup.context.end() ? std::nullopt : std::optional(found->second);
}

Question question_of(const features::Catalog& catalog, const Configuration& configuration) {
  const logic::Spec spec = features::joint_spec(catalog, configuration);
  const std::string rows = fmt::format("{} {} {}", static_cast<int>(spec.clock.source),
                                       spec.clock.unit ? nanoseconds_in(*spec.clock.unit) : 0,
                                       fmt::join(spec.clock.fields, "\n"));
  Question question{{catalog.event_field()}, {}};
  const std::vector<change::Identity> identities = change::identities_of(spec);
  for (std::size_t i = 0; i < identities.size(); ++i) {
    const logic::Property& property = spec.properties[i];
    question.requirements.push_back(fmt::format("{}\n{}\n{}\n{}\n{}", property.name, property.text,
                                                place_at(spec.source, property.span.begin),
                                                identities[i].meaning, rows));
  }
  std::ranges::sort(question.requirements);
  for (const features::FeatureId id : configuration) {
    const auto& code = catalog[id].implementation;
    if (code) question.features.push_back(catalog[id].name + "\n" + code->symbol);
  }
  for (const logic::Field& field : spec.fields) {
    question.features.push_back(
        fmt::format("{} {}", static_cast<int>(field.request.type), field.request.name));
  }
  return question;
}

}  // namespace

const Question& Memory::question(const features::Catalog& catalog,
                                 const Configuration& configuration) {
  if (const auto known = questions_.find(configuration); known != questions_.end()) {
    return known->second;
  }
  if (questions_.size() >= kMostConfigurations) questions_.clear();
  return questions_.emplace(configuration, question_of(catalog, configuration)).first->second;
}

Outset outset_of(const runner::Setup& setup) {
  timespec now = {};
  clock_gettime(CLOCK_REALTIME, &now);
  Outset outset{now.tv_sec * kSecond + now.tv_nsec, {}};
  for (const runner::Entry& entry : setup.entries)
    outset.libraries.push_back(stamp_of(entry.library));
  return outset;
}

const RequirementsCheck* Memory::requirements(const Question& question) const {
  const auto found = requirements_.find(question.requirements);
  return found == requirements_.end() ? nullptr : &found->second;
}

bool Memory::is_covered(const Question& question) const {
  return std::ranges::any_of(requirements_, [&](const auto& known) {
    return known.second.outcome == Outcome::Passes &&
           std::ranges::includes(known.first, question.requirements);
  });
}

void Memory::keep(const Question& question, const RequirementsCheck& check) {
  if (requirements_.size() >= kMostConfigurations) requirements_.clear();
  requirements_[question.requirements] = check;
}

std::shared_ptr<const explore::Result> Memory::search(const Question& question,
                                                      const runner::Setup& setup) const {
  const auto found = searches_.find(question);
  if (found == searches_.end()) return nullptr;
  const auto libraries = libraries_of(setup);
  const auto is_as_read = [&](const auto& one) { return value_in(setup, one.first) == one.second; };
  const auto is_unchanged = [](const Stamp& stamp) { return stamp_of(stamp.path) == stamp; };
  for (const Search& known : found->second) {
    if (known.libraries == libraries && std::ranges::all_of(known.read, is_as_read) &&
        std::ranges::all_of(known.files, is_unchanged)) {
      return known.result;
    }
  }
  return nullptr;
}

void Memory::keep(const Question& question, const runner::Setup& setup, const Outset& outset,
                  std::shared_ptr<const explore::Result> result) {
  if (result->reads_outside || outset_of(setup).libraries != outset.libraries) return;
  Search known{libraries_of(setup), {}, {}, std::move(result)};
  std::vector<std::string> files(known.libraries.begin(), known.libraries.end());
  files.insert(files.end(), known.result->files.begin(), known.result->files.end());
  for (const std::string& file : files) {
    std::optional<Stamp> stamp = stamp_of(file);
    if (!stamp || !was_settled(*stamp, outset.time)) return;
    known.files.push_back(std::move(*stamp));
  }
  for (const std::string& name : known.result->context_read) {
    known.read[name] = value_in(setup, name);
  }
  if (searches_.size() >= kMostConfigurations) searches_.clear();
  std::vector<Search>& kept = searches_[question];
  if (kept.size() >= kMostContexts) kept.erase(kept.begin());
  kept.push_back(std::move(known));
}

}  // namespace vigil::checks
