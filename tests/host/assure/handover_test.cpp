#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "host/assure/rig.h"

namespace vigil::host::test {
namespace {

namespace fs = std::filesystem;

/// A feature whose library a test can rebuild.
struct GuestRig : Rig {
  explicit GuestRig(const std::string& requirement = "") {
    fs::create_directories(folder);
    build(1);
    const std::string text = "feature Guest { implementation \"libguest.so\"; " + requirement + "}";
    REQUIRE(catalog.add_text(text, (folder / "guest.vigil").string()).errors.empty());
  }
  ~GuestRig() { fs::remove_all(folder); }

  /// In place, which would change the code of a library that was mapped from it.
  void build(int number) const {
    const std::ifstream from(FEATURES "/libhost_guest" + std::to_string(number) + ".so");
    std::ofstream(folder / "libguest.so") << from.rdbuf();
  }

  fs::path folder = fs::temp_directory_path() / ("vigil-guest-" + std::to_string(getpid()));
};

}  // namespace

TEST_CASE_METHOD(Rig, "untouched features and requirements go on with their state") {
  start({"Ticker"});
  CHECK(run(150) == Lines{"0 +Ticker", "0 tick 1", "100 tick 2"});
  system->want("Server");
  CHECK(system->running() == Names{"Ticker"});
  // Ticker.Counts would fail on tick 3 if it had forgotten tick 1.
  CHECK(run(60) == Lines{"150 +Server", "150 asked", "190 answered", "200 tick 3"});

  const std::vector<Standing> results = system->results();
  REQUIRE(results.size() == 2);
  CHECK(results[0].requirement == "Ticker.Counts");
  CHECK(results[0].rows == 5);
  CHECK(results[1].first_row == 2);

  system->drop("Server");
  CHECK(run(100) == Lines{"210 -Server", "300 tick 4"});
  CHECK(system->retired().latest.at(0).requirement == "Server.Prompt");
}

TEST_CASE_METHOD(Rig, "restart_all starts every feature afresh") {
  options.restart_all = true;
  start({"Ticker"});
  run(150);
  system->want("Latecomer");
  CHECK(run(20) == Lines{"150 -Ticker +Latecomer +Ticker", "150 tick 1", "165 got it"});
  CHECK(system->results().at(0).first_row == 2);
}

TEST_CASE_METHOD(Rig, "a feature is stopped once it has let go of its mutex") {
  start({"Holder"});
  run(10);
  system->drop("Holder");
  CHECK(run(200) == Lines{"30 unlocked", "30 -Holder"});
}

TEST_CASE_METHOD(Rig, "a feature is stopped once it has met its obligations") {
  start({"Server"});
  run(10);
  system->drop("Server");
  CHECK(run(200) == Lines{"40 answered", "40 -Server"});
  CHECK(system->retired().latest.at(0).verdict == Verdict::Holds);
}

TEST_CASE_METHOD(Rig, "a feature that outstays its grace loses its mutex") {
  options.grace = Ms(4);
  start({"Holder", "Latecomer"});
  run(10);
  system->drop("Holder");
  CHECK(run(200) == Lines{"18 -Holder by force", "18 got it"});
}

TEST_CASE_METHOD(Rig, "decisions that come between two runs take effect as one") {
  start({"Ticker"});
  run(50);
  system->want("Server");
  system->want("Latecomer");
  system->drop("Server");
  CHECK(run(50) == Lines{"50 +Latecomer", "65 got it", "100 tick 2"});
}

TEST_CASE_METHOD(Rig, "a feature is not started in a context in which it is known to fail") {
  context.set("level", 1);
  start({"Ticker"});
  run(50);
  REQUIRE(system->want("Reader").outcome == Decision::Outcome::Switched);
  REQUIRE(system->set_context(context.set("level", 10)).invalid);
  CHECK(run(60) == Lines{"100 tick 2"});
  CHECK(system->running() == Names{"Ticker"});

  system->set_context(context.set("level", 2));
  CHECK(run(95) == Lines{"110 +Reader", "110 read 2", "200 tick 3"});
  CHECK(system->results().at(0).verdict != Verdict::Violated);
}

TEST_CASE_METHOD(GuestRig, "a feature that comes back finds fresh statics and shared objects") {
  start({"Guest"});
  const auto open_files = [] { return std::distance(fs::directory_iterator("/proc/self/fd"), {}); };
  const auto before = open_files();
  for (int i = 0; i < 3; ++i) {
    CHECK(run(0) == Lines{"0 +Guest", "0 visit 111"});
    system->drop("Guest");
    CHECK(run(0) == Lines{"0 -Guest"});
    system->want("Guest");
  }
  CHECK(open_files() == before);
}

TEST_CASE("what runs is what was assured, whatever becomes of its file") {
  GuestRig rig("formula First: always (\"visit\" -> n < 200);");
  rig.start({"Guest"});
  rig.build(2);
  CHECK(rig.run(0) == Lines{"0 +Guest", "0 visit 111"});

  // Once it is out of use, the new build is checked for itself.
  rig.system->drop("Guest");
  const Decision decision = rig.system->want("Guest");
  CHECK(decision.outcome == Decision::Outcome::NothingFits);
  CHECK(decision.turned_down.at(0).kind == Refusal::Kind::Paths);
  CHECK(rig.run(0) == Lines{"0 -Guest"});
}

TEST_CASE_METHOD(GuestRig, "a library that does not load is named by its own path") {
  const fs::path library = folder / "libguest.so";
  SECTION("garbage") { std::ofstream(library) << "not code"; }
  SECTION("gone") { fs::remove(library); }
  start({"Latecomer"});
  const Decision decision = system->want("Guest");
  CHECK(decision.outcome == Decision::Outcome::NothingFits);
  CHECK_THAT(decision.text, saying("cannot load " + library.string()));
  CHECK_THAT(decision.text + decision.json, !saying("/proc/"));
  CHECK(run(20) == Lines{"0 +Latecomer", "15 got it"});
}

TEST_CASE_METHOD(Rig, "another thread decides while the features run") {
  options.real_time = true;
  start({"Ticker"});
  std::thread decider([&] { system->want("Latecomer"); });
  while (system->running().size() < 2) run(5);
  decider.join();
  CHECK(system->results().at(0).first_row == 0);
  CHECK(faults.empty());
}

}  // namespace vigil::host::test
