#include "vigil/configure/permitted.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace vigil::configure {
namespace {

Selection suppliers_among(const Menu& menu, const Selection& among, std::size_t asker,
                          const std::string& name) {
  Selection found;
  for (const std::size_t item : among) {
    if (item != asker && supplies(menu[item], name)) found.push_back(item);
  }
  return found;
}

Selection whole_of(const Menu& menu) {
  Selection all(menu.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return all;
}

/// Lists the permitted selections of one size after another.
class Lister {
 public:
  Lister(const Menu& menu, const std::function<bool(const Selection&)>& visit)
      : menu_(menu), visit_(visit), usable_(self_sufficient(menu, whole_of(menu))) {}

  bool run() {
    for (size_ = 1; size_ <= usable_.size(); ++size_) {
      larger_ = false;
      if (!extend(0)) return false;
      if (!larger_) break;
    }
    return true;
  }

 private:
  bool extend(std::size_t from) {
    bool complete = true;
    for (const Objection& objection : objections(menu_, chosen_)) {
      const bool mendable = objection.kind == Objection::Kind::Needs && from < usable_.size() &&
                            !objection.others.empty() && objection.others.back() >= usable_[from];
      if (!mendable) return true;
      complete = false;
    }
    if (chosen_.size() == size_) {
      larger_ = true;
      return !complete || visit_(chosen_);
    }
    for (std::size_t next = from; next + size_ - chosen_.size() <= usable_.size(); ++next) {
      chosen_.push_back(usable_[next]);
      if (!extend(next + 1)) return false;
      chosen_.pop_back();
    }
    return true;
  }

  const Menu& menu_;
  const std::function<bool(const Selection&)>& visit_;
  Selection usable_;
  Selection chosen_;
  std::size_t size_ = 0;
  bool larger_ = false;  ///< Whether a selection of this size could begin a larger one.
};

}  // namespace

std::vector<Objection> objections(const Menu& menu, const Selection& selection) {
  std::vector<Objection> found;
  for (const std::size_t item : selection) {
    for (const std::string& name : menu[item].needs) {
      if (!suppliers_among(menu, selection, item, name).empty()) continue;
      found.push_back(
          {Objection::Kind::Needs, item, name, suppliers_among(menu, whole_of(menu), item, name)});
    }
    for (const std::string& name : menu[item].excludes) {
      Selection others = suppliers_among(menu, selection, item, name);
      if (!others.empty()) found.push_back({Objection::Kind::Excludes, item, name, others});
    }
  }
  return found;
}

std::string describe(const Menu& menu, const Objection& objection) {
  const std::string& who = menu[objection.item].name;
  const std::vector<std::string> others = names_of(menu, objection.others);
  const bool named = others.size() == 1 && others.front() == objection.name;
  if (objection.kind == Objection::Kind::Excludes) {
    if (named) return fmt::format("{} excludes {}", who, objection.name);
    return fmt::format("{} excludes {}, which {} provide{}", who, objection.name,
                       fmt::join(others, " and "), others.size() == 1 ? "s" : "");
  }
  if (named) return fmt::format("{} needs {}", who, objection.name);
  if (others.empty()) {
    return fmt::format("{} needs {}, which no other feature provides", who, objection.name);
  }
  return fmt::format("{} needs {}, which {} would provide", who, objection.name,
                     fmt::join(others, " or "));
}

bool each_permitted(const Menu& menu, const std::function<bool(const Selection&)>& visit) {
  return Lister(menu, visit).run();
}

Selection self_sufficient(const Menu& menu, Selection selection) {
  for (std::size_t before = selection.size() + 1; selection.size() < before;) {
    before = selection.size();
    const Selection present = selection;
    std::erase_if(selection, [&](std::size_t item) {
      return std::ranges::any_of(menu[item].needs, [&](const std::string& name) {
        return suppliers_among(menu, present, item, name).empty();
      });
    });
  }
  return selection;
}

}  // namespace vigil::configure
