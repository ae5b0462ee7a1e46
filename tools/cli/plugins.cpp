#include "plugins.h"

#include <dlfcn.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/guards.h"
#include "vigil/automata/verify.h"
#include "vigil/passes/plugin.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using passes::Pass;
using program::UsageError;
using trace::excerpt;
using trace::printable;

/// Runs a plug-in's code, and lays at its door whatever that throws.
template <class Work>
void blaming(const std::string& fault, const Work& work) {
  try {
    work();
  } catch (const automata::OverBudget&) {
    throw UsageError(fault + ": its BDDs grew too large\n" +
                     "  help: catch OverBudget, and leave the input as it was");
  } catch (const std::exception& error) {
    throw UsageError(fault + ": " + printable(error.what()));
  } catch (...) {
    throw UsageError(fault + ": it threw something that is no std::exception");
  }
}

void verify_output(const automata::Module& module) { automata::verify(module); }

void verify_output(const automata::Obligations& output) {
  const logic::Graph& graph = output.spec.graph;
  const auto require = [](bool condition, const char* fault) {
    if (!condition) throw std::logic_error(fault);
  };
  const auto check = [&](logic::NodeId id) {
    require(logic::index(id) < graph.size() && graph[id].kind == logic::Kind::Formula,
            "an obligation names a node that is no formula");
  };
  require(output.duties.size() == output.spec.properties.size(), "a property has no duty");
  for (std::size_t i = 0; i < output.duties.size(); ++i) {
    const automata::Duty& duty = output.duties[i];
    require(duty.obligation || (output.spec.properties[i].claim && !duty.stream),
            "a duty has no obligation");
    if (!duty.obligation) continue;
    check(duty.obligation->met);
    check(duty.obligation->triggered);
    if (duty.obligation->confirmation) check(*duty.obligation->confirmation);
    if (duty.obligation->completes) check(*duty.obligation->completes);
  }
  std::ranges::for_each(output.shared, check);
  automata::construct(output);
}

/// The driver would take either fault for one of vigil's own.
template <class Ir>
void guard(std::function<void(Ir&, passes::Context&)>& run, const std::string& who) {
  run = [inner = std::move(run), who](Ir& ir, passes::Context& context) {
    blaming(who + " failed", [&] { inner(ir, context); });
    blaming(who + " left IR that does not verify", [&] { verify_output(ir); });
  };
}

class Plugin {
 public:
  explicit Plugin(const std::string& path) : path_(path) {
    // A name with no slash is a file here too, and not one to search for.
    const std::string file = path.find('/') == std::string::npos ? "./" + path : path;
    // It is never closed, since its code runs until the end.
    handle_ = dlopen(file.c_str(), RTLD_NOW);
    const std::string complaint = handle_ == nullptr ? dlerror() : "";
    // One for another version may call what is no longer there, and the version is the cause.
    if (handle_ == nullptr) handle_ = dlopen(file.c_str(), RTLD_LAZY);
    if (handle_ == nullptr) refuse(printable(complaint));
    const std::string version = entry<decltype(vigil_plugin_version)>("vigil_plugin_version")();
    if (version != passes::kPluginVersion) {
      refuse("it was built for vigil " + printable(version) + ", and this is " +
             passes::kPluginVersion + "\n  help: build it again, against this vigil's headers");
    }
    if (!complaint.empty()) refuse(printable(complaint));
  }

  void add_passes(std::vector<Pass>& known) const {
    std::vector<passes::Offer> offers;
    auto* const offer = entry<decltype(vigil_plugin_offer)>("vigil_plugin_offer");
    blaming("--load " + printable(path_), [&] { offer(offers); });
    if (offers.empty()) refuse("it offers no pass");
    for (auto& [pass, before] : offers) {
      check(pass, known);
      const std::string who = "the pass " + excerpt(pass.name) + " of " + printable(path_);
      std::visit([&](auto& run) { guard(run, who); }, pass.run);
      const auto place = place_of(pass, before, known);
      known.insert(place, std::move(pass));
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw UsageError("--load " + printable(path_) + ": " + why);
  }

  template <class Function>
  Function* entry(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) {
      refuse(
          "this library is no plug-in of vigil's\n" +
          std::string(
              "  help: a plug-in offers its passes with VIGIL_PLUGIN, from vigil/passes/plugin.h"));
    }
    return reinterpret_cast<Function*>(address);
  }

  void check(const Pass& pass, const std::vector<Pass>& known) const {
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    const std::string& name = pass.name;
    if (name.empty() || name[0] == '-' || name.find_first_not_of(kLetters) != std::string::npos) {
      refuse(excerpt(name) + " cannot name a pass\n  help: use small letters, digits and hyphens");
    }
    if (std::ranges::find(known, name, &Pass::name) != known.end()) {
      refuse("there is already a pass named " + excerpt(name) +
             "\n  help: give it another name, and load each plug-in once");
    }
    if (std::visit([](const auto& run) { return !run; }, pass.run)) {
      refuse("the pass " + excerpt(name) + " has no function");
    }
  }

  [[nodiscard]] std::vector<Pass>::const_iterator place_of(const Pass& pass,
                                                           const std::string& before,
                                                           const std::vector<Pass>& known) const {
    const auto level = [](const Pass& other) { return other.run.index(); };
    if (before.empty()) return std::ranges::upper_bound(known, level(pass), {}, level);
    const auto next = std::ranges::find(known, before, &Pass::name);
    if (next == known.end() || level(*next) != level(pass)) {
      refuse("the pass " + excerpt(pass.name) + " is to run before " + excerpt(before) +
             ", which is no pass on " + (level(pass) == 0 ? "formulas" : "automata") +
             "\n  help: vigil opt --list-passes lists them");
    }
    return next;
  }

  std::string path_;
  void* handle_;
};

}  // namespace

void load_plugin(const std::string& path, std::vector<Pass>& known) {
  Plugin(path).add_passes(known);
}

}  // namespace vigil::cli
