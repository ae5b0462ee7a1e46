#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "runs.h"
#include "support/catch.h"

namespace vigil::runner {
namespace {

Setup faulty_setup(const std::string& how, bool files) {
  Setup setup = setup_of("faulty", {"faulty"}, {{"how", how}, {"files", files}});
  if (how == "spin" || how == "block" || how == "print")
    setup.hang = std::chrono::milliseconds(100);
  return setup;
}

std::string error_of(Setup setup) {
  try {
    const Runner runner(std::move(setup));
  } catch (const Error& error) {
    const std::string message = error.what();
    return std::to_string(error.entry) + message.substr(message.find(" for "));
  }
  return "none";
}

TEST_CASE("a fault ends its own path, keeps what came before, and spares the next") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"null", "[crash] it crashes with SIGSEGV: a null pointer"},
      {"abort", "[crash] it crashes with SIGABRT"},
      {"overflow", "[crash] it crashes with SIGSEGV: a task has overflowed its stack of 1 MiB"},
      {"kill", "[crash] it crashes with SIGKILL"},
      {"free twice", "[crash] memory is freed twice"},
      {"exit", "[exit] it exits with status 3"},
      {"assert", "[assertion] assertion failed: !forever"},
      {"throw", "[exception] uncaught exception std::out_of_range: no such row"},
      {"throw int", "[exception] uncaught exception int"},
      {"noexcept", "[exception] uncaught exception std::runtime_error: late"},
      {"condition throws", "[exception] the condition of wait_until throws int"},
      {"thread",
       "[thread] it starts a real thread, whose interleavings cannot be explored; spawn a task"},
      {"fork",
       "[thread] it starts a real process, whose interleavings cannot be explored; spawn a task"},
      {"spin", "[hang] it hangs: 100 ms of computing with no step or event"},
      {"block",
       "[hang] it hangs: blocked for 100 ms in the system, as on a real mutex, sleep or read"},
      {"emit", "[size bound] it emits over 1 events"},
      {"yield", "[step bound] it takes over 1000 steps"},
      {"spawn", "[size bound] too many tasks at once"},
      {"allocate", "[size bound] it needs over 1 GiB of heap"},
      {"deadlock",
       "[deadlock] deadlock: faulty waits for helper to end; helper waits for a mutex held by "
       "faulty"},
      {"unlock", "[misuse] unlock of a mutex that the task does not hold"},
      {"choose", "[misuse] choose needs at least one alternative"},
      {"field", "[misuse] `e` has the field `x` twice"},
      {"size", "[misuse] the shared object `it` has 4 bytes, but is asked for as 1"},
      {"condition", "[misuse] the condition of wait_until calls choose"}};
  for (const bool files : {false, true}) {
    for (const auto& [how, ending] : faults) {
      INFO(how << (files ? ", in a fork" : ""));
      Runner runner(faulty_setup(how, files));
      std::vector<std::string> texts;
      runner.run_each(std::vector<Decisions>{{0}, {1}, {0}}, {.events = 1},
                      [&](std::size_t index, const Path& path) {
                        texts.push_back(text_of(path));
                        CHECK(path.ending.place.file.ends_with("faulty.cpp") == (index == 1));
                        return true;
                      });
      CHECK(texts == std::vector<std::string>{"", "before" + ending, ""});
      CHECK(runner.warnings().size() == (files ? 1 : 0));
    }
  }
}

TEST_CASE("a crash gives its signal, and the last place that was passed") {
  Runner runner(faulty_setup("abort", false));
  const Path& path = runner.run(Decisions{1});
  CHECK(path.ending.code == SIGABRT);
  CHECK(path.ending.place == path.events.at(0).place);
}

TEST_CASE("to print for ever is a hang, and only the end is kept") {
  Runner runner(faulty_setup("print", false));
  const Path& path = runner.run(Decisions{1}, {.keep_output = true});
  CHECK(path.ending.kind == EndingKind::Hang);
  CHECK(path.output.size() == 4096);
}

TEST_CASE("a library that cannot be used is an error that names its entry") {
  CHECK(error_of(setup_of("absent", {"x"})).starts_with("0 for x: cannot open shared object file"));
  CHECK(error_of(setup_of("plain", {"digits", "leters"})) ==
        "1 for leters: it has no VIGIL_FEATURE(leters); did you mean 'letters'?");
  CHECK(error_of(setup_of("bulky", {"printf"})) ==
        "0 for printf: it has no VIGIL_FEATURE(printf); it has 'bulky'");
  CHECK(error_of(setup_of("plain", {"newer"})) ==
        "0 for newer: it was built with version 2 of feature.h, and this vigil knows up to 1");
}

TEST_CASE("so is one that goes wrong as it loads") {
  Setup setup = setup_of("unloadable", {"late"});
  const auto error_on = [&](const char* how) {
    setenv("VIGIL_ON_LOAD", how, 1);
    return error_of(setup);
  };
  CHECK(error_on("abort") == "0 for late: while loading, it crashes with SIGABRT");
  CHECK(error_on("exit") ==
        "0 for late: while loading, it exits with status 4; it last printed: no licence");
  CHECK(error_on("early").ends_with("(as when feature.h is used outside a task)"));
  CHECK(error_on("thread").starts_with("0 for late: while loading, it starts a real thread"));
  CHECK(error_on("open") == "none");
  CHECK(Runner(setup).warnings().at(0).starts_with("a library opens a file"));
  setup.loading = std::chrono::milliseconds(300);
  CHECK(error_on("spin").starts_with("0 for late: while loading, it hangs"));
  unsetenv("VIGIL_ON_LOAD");
}

TEST_CASE("the child does not outlive its parent, even in mid-path") {
  // What a killed parent leaves comes to this process, which can then wait for it.
  REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
  for (const bool files : {false, true}) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t parent = fork();
    if (parent == 0) {
      Setup setup = faulty_setup("block", files);
      setup.hang = std::chrono::seconds(20);
      Runner runner(setup);
      runner.run({});
      close(ends[1]);
      runner.run(Decisions{1});
      _exit(0);
    }
    close(ends[1]);
    char byte = 0;
    CHECK(read(ends[0], &byte, 1) == 0);
    close(ends[0]);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    kill(parent, SIGKILL);
    int ended = 0;
    alarm(20);
    while (wait(nullptr) > 0) ++ended;
    alarm(0);
    CHECK(ended >= 2);
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

TEST_CASE("a runner outlives the thread that made it, and knows what it loaded") {
  const Setup setup = setup_of("plain", {"letters"});
  std::unique_ptr<Runner> runner;
  std::thread([&] { runner = std::make_unique<Runner>(setup); }).join();
  CHECK(text_of(runner->run({})) == "a b");
  const std::vector<std::string> files = runner->files();
  CHECK(std::ranges::count(files, setup.entries[0].library.string()) == 1);
  CHECK(std::ranges::any_of(files, [](const auto& file) { return file.ends_with("/libc.so.6"); }));
}

}  // namespace
}  // namespace vigil::runner
