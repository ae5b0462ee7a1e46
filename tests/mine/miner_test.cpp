#include "vigil/mine_miner/miner.h"

#include <algorithm>
#include <random>

#include "mine/rules.h"
#include "support/catch.h"
#include "vigil/check/check.h"

namespace vigil::mine {
namespace {

/// `mode` is drawn at random, and `lamp` follows from it, but for these rows.
Source lamp_trace(const std::string& name, unsigned seed, const std::vector<std::string>& modes,
                  const std::string& further_rows = "") {
  std::mt19937 random(seed);
  std::string text = "mode,lamp\n";
  for (int row = 0; row < 300; ++row) {
    const std::string& mode = modes[random() % modes.size()];
    text += mode + (mode == "run" || mode == "idle" ? ",green\n" : ",red\n");
  }
  return {name, text + further_rows};
}

std::vector<std::string> all_modes() { return {"run", "idle", "fault", "jam"}; }

Request for_lamps(double confidence = 1) {
  Request request;
  request.options.targets = {"lamp"};
  request.options.forms = {Form::SameRow};
  request.options.min_confidence = confidence;
  return request;
}

const Entry* entry_on(const std::vector<Entry>& entries, const std::string& mode) {
  const auto found = std::ranges::find_if(
      entries, [&](const Entry& entry) { return entry.rule.when == Conditions{is("mode", mode)}; });
  return found == entries.end() ? nullptr : &*found;
}

TEST_CASE("validation joins the traces that refute, and keeps the rest to test with") {
  Miner miner({lamp_trace("old.csv", 1, all_modes())}, for_lamps());
  REQUIRE(miner.rules().size() == 4);
  std::size_t heard = 0;
  miner.validate({lamp_trace("good.csv", 2, {"run", "fault"}),
                  lamp_trace("bad.csv", 3, {"run", "fault"}, "fault,green\n")},
                 [&](const Round&) { ++heard; });

  REQUIRE(miner.rounds().size() == 2);
  CHECK(heard == 2);
  const Round& first = miner.rounds()[0];
  CHECK(std::vector{first.traces, first.joined, first.confirmed, first.untriggered} ==
        std::vector<std::size_t>{2, 1, 1, 2});
  REQUIRE(first.refuted.size() == 1);
  const Breach& breach = first.refuted[0].breaches.at(0);
  CHECK(breach.path == "bad.csv");
  CHECK(breach.line == 302);
  CHECK(breach.why == R"(mode = "fault", lamp = "green")");
  CHECK_FALSE(miner.rounds()[1].has_changed());

  const Proposal proposal = miner.propose();
  CHECK(proposal.rows == 901);
  CHECK(entry_on(proposal.entries, "fault") == nullptr);
  CHECK(entry_on(proposal.entries, "jam")->standing == Standing::Untriggered);
  const Entry& run = *entry_on(proposal.entries, "run");
  CHECK(run.standing == Standing::Confirmed);
  // A trace that tested it twice counts once.
  const Miner old({lamp_trace("old.csv", 1, all_modes())}, for_lamps());
  const Proposal before = old.propose();
  CHECK(run.confirmations ==
        run.rule.measures.support - entry_on(before.entries, "run")->rule.measures.support);
}

TEST_CASE("a rule that only the joined traces show is not called confirmed") {
  Miner miner({lamp_trace("old.csv", 1, {"run", "idle", "fault"})}, for_lamps());
  CHECK(miner.learn({lamp_trace("new.csv", 2, all_modes())}).added == 1);
  const Proposal proposal = miner.propose();
  CHECK(entry_on(proposal.entries, "jam")->standing == Standing::Unvalidated);
}

TEST_CASE("with exceptions allowed, only too many of them refute") {
  Miner miner({lamp_trace("old.csv", 1, all_modes())}, for_lamps(0.95));
  CHECK(miner.learn({lamp_trace("one.csv", 2, all_modes(), "jam,green\n")}).refuted.empty());
  const Proposal proposal = miner.propose();
  CHECK(entry_on(proposal.entries, "jam")->breaches.at(0).line == 302);

  std::string many;
  for (int row = 0; row < 30; ++row) many += "jam,green\n";
  CHECK(miner.learn({lamp_trace("many.csv", 3, all_modes(), many)}).refuted.size() == 1);
}

TEST_CASE("a rule that its monitor contradicts is a defect, and the next takes its place") {
  const Miner miner({lamp_trace("old.csv", 1, all_modes())}, for_lamps());
  std::vector<Rule> rules = {rule_of(Form::SameRow, {is("mode", "run")}, {is("lamp", "red")}),
                             rule_of(Form::SameRow, {is("mode", "off")}, {is("lamp", "red")})};
  rules.insert(rules.end(), miner.rules().begin(), miner.rules().end());
  const Proposal proposal = miner.propose(rules, 3, 1);
  CHECK(proposal.defects.size() == 2);
  REQUIRE(proposal.entries.size() == 3);
  CHECK(canonical(proposal.entries[0].rule) == canonical(miner.rules()[0]));
  CHECK(proposal.more == 1);
}

TEST_CASE("no name or value from a trace ends a comment") {
  const std::string line = "\nrequire Smuggled: it is never the case that {true}.";
  const Source source = lamp_trace("a" + line, 1, all_modes(), "jam,\"" + line + "\"\n");
  const Proposal proposal = Miner({source}, for_lamps(0.9)).propose();
  REQUIRE(entry_on(proposal.entries, "jam")->breaches.size() == 1);
  const check::Result checked = check::check_spec({"mined.vigil", as_spec(proposal)});
  REQUIRE(checked.spec);
  CHECK(checked.diagnostics.empty());
  CHECK(checked.spec->properties.size() == proposal.entries.size());
}

TEST_CASE("a round that is cancelled or fails leaves the rules as they were") {
  int steps_left = -1;
  const Progress progress{{}, [&] { return steps_left-- == 0; }};
  Miner miner({lamp_trace("old.csv", 1, all_modes())}, for_lamps(), progress);
  for (const int steps : {0, 2, 6}) {
    steps_left = steps;
    CHECK_THROWS_AS(miner.learn({lamp_trace("new.csv", 2, all_modes(), "jam,green\n")}), Cancelled);
  }
  CHECK_THROWS(miner.learn({{"torn.csv", "mode,lamp\nrun,green\nrun,\"green\n"}}));
  CHECK(miner.rules().size() == 4);
  CHECK(miner.table().rows() == 300);
  CHECK(miner.rounds().empty());
}

}  // namespace
}  // namespace vigil::mine
