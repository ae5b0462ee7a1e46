#include "vigil/reference/texts.h"

#include <string>
#include <string_view>
#include <vector>

#include "reference/drawing.h"
#include "support/catch.h"

namespace vigil::reference {
namespace {

using logic::NodeId;
using logic::Op;

TEST_CASE("invalid bytes are kept by lower, and are characters to a pattern") {
  CHECK(lowered("Aİ\xC3Σ\xFF") == "ai\xC3σ\xFF");
  CHECK(search("é=caf\xE9!", "^.=(.+)!").first_group == "caf\xE9");
}

TEST_CASE_METHOD(Drawing, "only a text is lowered, matched or extracted from") {
  const NodeId text = field({"ID=7", "id=", "x", 7, Value()});
  const NodeId lower = apply(Op::Lower, {text});
  const NodeId pattern = literal("id=(7)?|7");
  CHECK(verdicts(apply(Op::Has, {lower})) == "...xx");
  CHECK(verdicts(apply(Op::Matches, {lower, pattern})) == "..xxx");
  CHECK(verdicts(apply(Op::Has, {apply(Op::Extract, {lower, pattern})})) == ".xxxx");
  CHECK(verdicts(apply(Op::Equal, {apply(Op::Extract, {text, literal("(.)=")}), literal("D")})) ==
        ".xxxx");
}

TEST_CASE_METHOD(Drawing, "nothing is reported from the row on which a pattern gives up") {
  const std::string trap = std::string(60, 'a') + "!";
  const NodeId text = field({"b", "a", std::string_view(trap), "b"});
  property.per = {.parts = {{letters("abba"), "key"}}};
  const Judgement judged = judgement(apply(Op::Matches, {text, literal("^(a+)+$")}));
  CHECK(judged.gave_up == 2);
  CHECK(judged.violations == std::vector<RowNumber>{0});
}

}  // namespace
}  // namespace vigil::reference
