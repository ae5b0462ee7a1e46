#include "vigil/change/conflicts.h"

#include <string>
#include <vector>

#include "change/checked.h"
#include "vigil/change/only.h"

namespace vigil::testing {
namespace {

using ConflictKind = change::Conflicts::Kind;
using Places = std::vector<std::size_t>;

constexpr const char* kAnswered =
    "require Answered: if {ask} then in response {tell} eventually holds.\n";
constexpr const char* kSilent = "require Silent: it is never the case that {tell}.\n";

TEST_CASE("requirements that can hold together have no conflict") {
  const logic::Spec spec = checked(std::string(kAnswered) + "formula Low: always (x < 5);");
  CHECK(change::conflicts(spec).kind == ConflictKind::None);
  CHECK(change::conflicts(change::only(spec, Places{})).kind == ConflictKind::None);
}

TEST_CASE("a conflict names a minimal set") {
  const change::Conflicts found = change::conflicts(
      checked("formula Low: always (x < 5); formula P: always p; formula High: eventually x > 9;"));
  CHECK(found.kind == ConflictKind::Conflict);
  CHECK(found.properties == Places{0, 2});
  CHECK((found.is_proved && found.is_minimal));
  CHECK(found.reason == "Low and High conflict: no trace of any length satisfies both");
  CHECK(change::conflicts(checked("formula A: always (x < 1 and x > 2);")).reason ==
        "A can never hold: no trace of any length satisfies it");
}

TEST_CASE("to hold only by never being triggered is a conflict of its own kind") {
  const change::Conflicts found = change::conflicts(checked(std::string(kSilent) + kAnswered));
  CHECK(found.kind == ConflictKind::Untriggered);
  CHECK(found.properties == Places{0, 1});
  CHECK(found.untriggered == 1);
  CHECK(found.reason ==
        "Silent and Answered conflict once Answered is triggered: no trace of any length satisfies "
        "both and triggers Answered");
  CHECK(change::conflicts(
            checked("formula A per id: always (x > 1); formula B per id: always (x < 1);"))
            .kind == ConflictKind::Untriggered);
  // No other is to blame for this.
  CHECK(change::conflicts(checked("formula A: always (x > 1 and x < 1 -> p); formula B: always q;"))
            .kind == ConflictKind::None);
}

TEST_CASE("a change answers only for the conflicts that it brings in") {
  const logic::Spec spec =
      checked(std::string(kSilent) + kAnswered +
              "formula P: always p; formula NotP: always not p; formula Q: always q;"
              "formula NotQ: eventually not q;");
  CHECK(change::conflicts_brought_in(change::only(spec, Places{0, 1, 2, 3, 4}), Places{4}).kind ==
        ConflictKind::None);
  CHECK(change::conflicts_brought_in(spec, Places{5}).properties == Places{4, 5});
  CHECK(change::conflicts_brought_in(change::only(spec, Places{0, 1}), Places{0}).untriggered == 1);
}

TEST_CASE("a change may say what must follow something that is forbidden") {
  const std::string backstop = std::string(kAnswered) + "formula Quiet: always not ask;\n";
  for (const Places& fresh : {Places{0}, Places{1}}) {
    CHECK(change::conflicts_brought_in(checked(backstop), fresh).kind == ConflictKind::None);
  }
  CHECK(change::conflicts(checked(backstop)).kind == ConflictKind::Untriggered);
  // The ban hides no conflict, nor does a pair that bans the trigger by conflicting.
  CHECK(change::conflicts_brought_in(checked(backstop + kSilent), Places{2}).properties ==
        Places{0, 2});
  const logic::Spec twice = checked(
      "formula A: always (p -> s); formula B: always (p -> not s);"
      "formula C: always (p -> s); formula D: always (p -> not s);");
  CHECK(change::conflicts_brought_in(twice, Places{1, 3}).kind == ConflictKind::Untriggered);
}

TEST_CASE("what is not shown is undecided") {
  const change::Conflicts late =
      change::conflicts(checked(kAnswered), {.cancelled = [] { return true; }});
  CHECK(late.kind == ConflictKind::Undecided);
  CHECK(late.reason == "it is not known whether Answered can hold: the time ran out");
  CHECK(change::conflicts(checked("extern f(int): int; formula A: always (f(x) > 1);")).kind ==
        ConflictKind::Undecided);
}

}  // namespace
}  // namespace vigil::testing
