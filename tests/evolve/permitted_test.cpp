#include "vigil/configure/permitted.h"

#include "evolve/menus.h"
#include "support/catch.h"
#include "support/seeds.h"

namespace vigil::testing {

TEST_CASE("the permitted configurations are those of brute force, smallest first") {
  for (std::uint64_t seed = 0; seed < seeds(100); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const configure::Menu menu = random_menu(random);
    const std::vector<bool> permitted = permitted_masks(menu);
    std::vector<configure::Selection> expected;
    for (Mask mask = 1; mask < permitted.size(); ++mask) {
      REQUIRE(objections(menu, selection_of(mask)).empty() == permitted[mask]);
      if (permitted[mask]) expected.push_back(selection_of(mask));
    }
    std::ranges::sort(expected, {}, [](const auto& one) { return std::pair(one.size(), one); });
    std::vector<configure::Selection> listed;
    REQUIRE(each_permitted(menu, [&](const configure::Selection& selection) {
      listed.push_back(selection);
      return true;
    }));
    REQUIRE(listed == expected);
  }
}

TEST_CASE("an objection names the features that bear on it") {
  const configure::Menu menu{{"Graph", 0, {"view"}, {"driver", "screen"}, {"view"}, {}},
                             {"Text", 0, {"view"}, {}, {}, {}},
                             {"Usb", 0, {"driver"}, {}, {}, {}},
                             {"Serial", 0, {"driver"}, {}, {}, {}}};
  std::vector<std::string> lines;
  for (const configure::Objection& objection : objections(menu, {0, 1})) {
    lines.push_back(describe(menu, objection));
  }
  CHECK(lines == std::vector<std::string>{"Graph needs driver, which Serial or Usb would provide",
                                          "Graph needs screen, which no other feature provides",
                                          "Graph excludes view, which Text provides"});
}

}  // namespace vigil::testing
