#include "vigil/checks/assessor.h"

#include <unistd.h>

#include <filesystem>
#include <string>
#include <thread>

#include "support/catch.h"

namespace vigil::testing {
namespace {

namespace fs = std::filesystem;
using checks::Outcome;
using std::chrono::milliseconds;

constexpr const char* kFeatures = R"(time rows;
feature Answers {
  uses memory 10;
  implementation "lib.so" answers;
  require R: if {"ask"} then in response {"answer"}.
}
feature Reads { implementation "lib.so" reads; }
feature Endless { implementation "lib.so" endless; }
feature Mute { formula R: always not "answer"; }
feature Polite { formula R: always not "shout"; }
)";
constexpr features::FeatureId kAnswers = 0;
constexpr features::FeatureId kReads = 1;
constexpr features::FeatureId kEndless = 2;
constexpr features::FeatureId kMute = 3;
constexpr features::FeatureId kPolite = 4;

/// A folder of its own, with the library in it.
class Site {
 public:
  Site() {
    fs::create_directories(folder_);
    install(SOUND_CODE);
  }
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  /// In place and with the old time, which is the hardest change to see.
  void install(const char* library, const char* name = "lib.so") const {
    fs::copy_file(library, folder_ / name, fs::copy_options::overwrite_existing);
    fs::last_write_time(folder_ / name, fs::last_write_time(SOUND_CODE));
    // What was searched just after a change is not remembered.
    std::this_thread::sleep_for(milliseconds(30));
  }

  [[nodiscard]] features::Catalog catalog(const std::string& text = kFeatures,
                                          const std::string& earlier = "") const {
    features::Catalog made;
    if (!earlier.empty()) REQUIRE(made.add_text({folder_ / "a.vigil", earlier}).ok());
    REQUIRE(made.add_text({folder_ / "f.vigil", text}).ok());
    return made;
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("vigil-checks-" + std::to_string(getpid()));
};

features::Context context_in(const char* json) {
  features::Context context;
  context.merge_json(json);
  return context;
}

TEST_CASE("a change of context repeats only the check of the context") {
  const Site site;
  checks::Assessor assessor(site.catalog());
  CHECK(assessor.assess({kAnswers}, context_in(R"({"memory": 10})")).is_assured());
  CHECK(assessor.assess({kAnswers}, context_in(R"({"memory": 20})")).is_assured());
  const checks::Assessment starved = assessor.assess({kAnswers}, context_in(R"({"memory": 9})"));
  CHECK(starved.context.outcome == Outcome::Fails);
  CHECK(starved.paths.outcome == Outcome::Skipped);
  CHECK(assessor.work().solved == 1);
  CHECK(assessor.work().searched == 1);
}

TEST_CASE("paths are searched again when a value that the code read has changed") {
  const Site site;
  checks::Assessor assessor(site.catalog());
  const auto outcome_in = [&](const char* json) {
    return assessor.check_paths({kReads}, context_in(json)).outcome;
  };
  CHECK(outcome_in("{}") == Outcome::Fails);
  CHECK(outcome_in(R"({"speed": 30})") == Outcome::Passes);
  CHECK(outcome_in(R"({"speed": 60})") == Outcome::Fails);
  CHECK(outcome_in(R"({"speed": 30, "other": 1})") == Outcome::Passes);
  CHECK(assessor.work().searched == 3);
}

TEST_CASE("paths are searched again when the library has changed") {
  const Site site;
  checks::Assessor assessor(site.catalog());
  CHECK(assessor.check_paths({kAnswers}, {}).outcome == Outcome::Passes);
  site.install(FORGETFUL_CODE);
  CHECK(assessor.check_paths({kAnswers}, {}).outcome == Outcome::Fails);
}

TEST_CASE("paths are searched again when a library that the code links has changed") {
  const Site site;
  site.install(LINKING_CODE, "outer.so");
  site.install(SOUND_CODE, "libinner.so");
  checks::Assessor assessor(site.catalog(R"(feature A {
    implementation "outer.so" links;
    require R: if {"ask"} then in response {"answer"}.
  })"));
  CHECK(assessor.check_paths({0}, {}).outcome == Outcome::Passes);
  CHECK(assessor.check_paths({0}, {}).outcome == Outcome::Passes);
  CHECK(assessor.work().searched == 1);
  site.install(FORGETFUL_CODE, "libinner.so");
  CHECK(assessor.check_paths({0}, {}).outcome == Outcome::Fails);
}

TEST_CASE("results outlast a catalog just where the features are the same") {
  const Site site;
  checks::Assessor assessor(site.catalog());
  const features::Context context = context_in(R"({"memory": 10})");
  CHECK(assessor.assess({kAnswers}, context).is_assured());

  assessor.set_catalog(site.catalog(kFeatures, "feature First {}"));
  CHECK(assessor.assess({kAnswers + 1}, context).is_assured());
  CHECK(assessor.work().solved == 1);
  CHECK(assessor.work().searched == 1);

  // It is in the same place and the same words, but a let gives it another meaning.
  const auto with_let = [&](const std::string& event) {
    assessor.set_catalog(site.catalog("let done = \"" + event + R"(";
      feature A { implementation "lib.so" answers; formula R: eventually done; })"));
    return assessor.assess({0}, context).outcome();
  };
  CHECK(with_let("answer") == Outcome::Passes);
  CHECK(with_let("other") == Outcome::Fails);
}

TEST_CASE("requirements that hold together answer for their subsets, and no others") {
  const Site site;
  checks::Assessor assessor(site.catalog());
  CHECK(assessor.check_requirements({kAnswers, kPolite}).outcome == Outcome::Passes);
  CHECK(assessor.check_requirements({kAnswers}).outcome == Outcome::Passes);
  CHECK(assessor.work().solved == 1);
  for (int time = 0; time < 2; ++time) {
    const checks::RequirementsCheck check = assessor.check_requirements({kAnswers, kMute, kPolite});
    CHECK(check.outcome == Outcome::Fails);
    CHECK(check.culprits == features::Configuration{kAnswers, kMute});
  }
  CHECK(assessor.check_requirements({kMute}).outcome == Outcome::Passes);
  CHECK(assessor.work().solved == 3);
}

TEST_CASE("a check that the budget ends neither passes nor is remembered") {
  const Site site;
  checks::Options options{.accepts_cut_off = true};
  options.bounds.paths = INT64_MAX;
  options.bounds.time = std::chrono::hours(1);
  checks::Assessor assessor(site.catalog(), options);

  std::atomic<bool> stop = true;
  CHECK(assessor.check_requirements({kAnswers}, {.stop = &stop}).outcome == Outcome::NotShown);
  CHECK(assessor.check_paths({kAnswers}, {}, {.stop = &stop}).outcome == Outcome::NotShown);
  CHECK(assessor.assess({kAnswers}, context_in(R"({"memory": 10})")).is_assured());

  const auto brief = checks::Budget::of(milliseconds(100));
  CHECK(assessor.check_paths({kEndless}, {}, brief).outcome == Outcome::NotShown);
  stop = false;
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(milliseconds(100));
    stop = true;
  });
  CHECK(assessor.check_paths({kEndless}, {}, {.stop = &stop}).outcome == Outcome::NotShown);
}

}  // namespace
}  // namespace vigil::testing
