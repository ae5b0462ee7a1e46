// The functions of the header's table. Each runs on the calling task's stack.
#include <cstdlib>
#include <cstring>
#include <string>

#include "vigil/runner/tasks/fiber.h"
#include "vigil/runner/tasks/scheduler.h"

namespace vigil::runner {

struct Calls {
  using Fiber = Scheduler::Fiber;

  static Fiber& caller() {
    Fiber* const fiber = Scheduler::running();
    // On a thread of the implementation's own there is no task to end, and no answer to give.
    if (fiber == nullptr) std::abort();
    return *fiber;
  }

  [[noreturn]] static void misuse(VigilPlace place, std::string message) {
    caller().end_with(EndingKind::Misuse, place, std::move(message));
  }

  /// For a call that has an effect.
  static Fiber& actor(VigilPlace place, const char* call) {
    Fiber& self = caller();
    if (self.polled) misuse(place, std::string("the condition of wait_until calls ") + call);
    return self;
  }

  /// For a scheduling point.
  static Fiber& pauser(VigilPlace place, const char* call) {
    Fiber& self = actor(place, call);
    if (self.objects_starting > 0) {
      misuse(place, std::string("the constructor of a shared object calls ") + call);
    }
    return self;
  }

  static void pause(Fiber& self, StepKind kind, VigilPlace place) {
    self.pause = {kind, place};
    self.leave();
  }

  static void emit(VigilPlace place, const char* event, const VigilField* given, size_t count) {
    Fiber& self = actor(place, "emit");
    if (event == nullptr) misuse(place, "an event has no name");
    const std::span fields(given, count);
    for (const VigilField& field : fields) {
      if (field.name == nullptr || field.value.kind > VigilText) {
        misuse(place, std::string("a field of `") + event + "` has no name, or an unknown kind");
      }
      for (const VigilField* earlier = given; earlier != &field; ++earlier) {
        if (std::strcmp(earlier->name, field.name) != 0) continue;
        misuse(place, std::string("`") + event + "` has the field `" + field.name + "` twice");
      }
    }
    self.owner.hooks_.emit(self.info, place, event, fields);
  }

  static std::uint32_t choose(VigilPlace place, std::uint32_t count) {
    Fiber& self = actor(place, "choose");
    if (count == 0 || count > INT32_MAX) misuse(place, "choose needs at least one alternative");
    return self.owner.hooks_.choose(self.info, place, count);
  }

  static void yield(VigilPlace place) { pause(pauser(place, "yield"), StepKind::Yield, place); }

  static VigilTask spawn(VigilPlace place, const char* name, void (*run)(void*), void* argument) {
    Fiber& self = actor(place, "spawn");
    if (name == nullptr || run == nullptr) misuse(place, "spawn needs a name and a function");
    const Fiber* const task = self.owner.add(self.info.entry, name, run, argument);
    if (task == nullptr) self.end_with(EndingKind::SizeBound, place, "too many tasks at once");
    return task->info.id;
  }

  static void join(VigilPlace place, VigilTask task) {
    Fiber& self = pauser(place, "join");
    if (task >= self.owner.next_id_) misuse(place, "join is given no task");
    self.awaited = task;
    pause(self, StepKind::Join, place);
  }

  static void daemon(VigilPlace place) { actor(place, "daemon").daemon = true; }

  static void lock(VigilPlace place, VigilMutex* mutex) {
    Fiber& self = pauser(place, "lock");
    if (mutex == nullptr || mutex->words[0] > self.owner.next_id_) {
      misuse(place, "lock is given no mutex, or one that did not start as zeros");
    }
    self.mutex = mutex;
    pause(self, StepKind::Lock, place);
    mutex->words[0] = self.info.id + 1;
    ++self.mutexes_held;
  }

  static void unlock(VigilPlace place, VigilMutex* mutex) {
    Fiber& self = actor(place, "unlock");
    if (mutex == nullptr || mutex->words[0] != self.info.id + 1) {
      misuse(place, "unlock of a mutex that the task does not hold");
    }
    mutex->words[0] = 0;
    --self.mutexes_held;
  }

  static void wait_until(VigilPlace place, int (*ready)(void*), void* argument) {
    await(pauser(place, "wait_until"), place, ready, argument);
  }

  static int wait_for(VigilPlace place, std::int64_t nanoseconds, int (*ready)(void*),
                      void* argument) {
    Fiber& self = pauser(place, "wait_for");
    self.wake = time_after(nanoseconds, place, "wait_for");
    await(self, place, ready, argument);
    self.wake.reset();
    return self.satisfied ? 1 : 0;
  }

  static void await(Fiber& self, VigilPlace place, int (*ready)(void*), void* argument) {
    if (ready == nullptr) misuse(place, "wait_until needs a condition");
    pause(self, StepKind::Wait, place);
    while (self.polled) {
      std::string thrown;
      try {
        self.satisfied = ready(argument) != 0;
      } catch (...) {
        // The task's own handlers must not see it, since it is not the task's turn.
        thrown = "the condition of wait_until throws " + describe_current_exception();
      }
      if (!thrown.empty()) self.end_with(EndingKind::Exception, place, std::move(thrown));
      self.leave();
    }
  }

  static void sleep(VigilPlace place, std::int64_t nanoseconds) {
    Fiber& self = pauser(place, "sleep");
    self.wake = time_after(nanoseconds, place, "sleep");
    pause(self, StepKind::Sleep, place);
    self.wake.reset();
  }

  static std::int64_t time_after(std::int64_t nanoseconds, VigilPlace place, const char* call) {
    if (nanoseconds < 0) misuse(place, std::string(call) + " is given a negative time");
    std::int64_t time = 0;
    if (__builtin_add_overflow(caller().owner.hooks_.now(), nanoseconds, &time)) {
      misuse(place, std::string(call) + " goes past the end of the clock, at 292 years");
    }
    return time;
  }

  static std::int64_t now(VigilPlace place) {
    Fiber& self = caller();
    // The clock jumps from one sleeper to the next, so such a wait would end late, or never.
    if (self.polled) {
      misuse(place, "the condition of a wait reads the clock; for a time limit, use wait_for");
    }
    return self.owner.hooks_.now();
  }

  static std::string worded(const char* start, const char* text) {
    return std::string(start) + (text != nullptr ? text : "");
  }

  static void discard(VigilPlace place, const char* condition) {
    caller().end_with(EndingKind::Assumed, place, worded("assumption is false: ", condition));
  }

  static void fail(VigilPlace place, const char* message) {
    caller().end_with(EndingKind::Assertion, place, worded("assertion failed: ", message));
  }

  static VigilValue context(VigilPlace place, const char* name) {
    if (name == nullptr) misuse(place, "the context is asked for no name");
    Hooks& hooks = caller().owner.hooks_;
    const VigilValue value = hooks.context(name);
    if (value.kind != VigilMissing) return value;
    // A context also has each name as trace::fold_name gives it, which the child cannot link.
    std::string folded = name;
    for (char& c : folded) {
      if (c == ' ' || c == '-') c = '_';
      if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return hooks.context(folded.c_str());
  }

  static void* share(VigilPlace place, const char* name, size_t size, void (*start)(void*)) {
    constexpr std::size_t kAlignment = 64;
    Fiber& self = caller();
    if (name == nullptr) misuse(place, "a shared object has no name");
    self.owner.hooks_.shared(self.info, name);
    auto& objects = self.owner.shared_;
    if (const auto at = objects.find(std::string_view(name)); at != objects.end()) {
      if (at->second.size != size) {
        misuse(place, std::string("the shared object `") + name + "` has " +
                          std::to_string(at->second.size) + " bytes, but is asked for as " +
                          std::to_string(size));
      }
      if (at->second.started) return at->second.object.get();
      // Either its constructor is running, or one failed and it is made anew.
      if (at->second.maker == self.info.id && self.objects_starting > 0) {
        misuse(place, std::string("the shared object `") + name + "` needs itself to start");
      }
    }

    void* object = nullptr;
    if (posix_memalign(&object, kAlignment, size > 0 ? size : 1) != 0) {
      self.end_with(EndingKind::SizeBound, place, "there is no memory for a shared object");
    }
    std::memset(object, 0, size);
    Scheduler::Shared& shared = objects[name];
    shared = {std::unique_ptr<void, Scheduler::FreeShared>(object), size, self.info.id, false};
    ++self.objects_starting;
    try {
      if (start != nullptr) start(object);
    } catch (...) {
      --self.objects_starting;
      throw;
    }
    --self.objects_starting;
    shared.started = true;
    return object;
  }
};

const VigilApi* Scheduler::table() {
  static constexpr VigilApi kTable = {
      .version = VIGIL_FEATURE_VERSION,
      .emit = Calls::emit,
      .choose = Calls::choose,
      .yield = Calls::yield,
      .spawn = Calls::spawn,
      .join = Calls::join,
      .daemon = Calls::daemon,
      .lock = Calls::lock,
      .unlock = Calls::unlock,
      .wait_until = Calls::wait_until,
      .sleep = Calls::sleep,
      .now = Calls::now,
      .discard = Calls::discard,
      .fail = Calls::fail,
      .context = Calls::context,
      .share = Calls::share,
      .wait_for = Calls::wait_for,
  };
  return &kTable;
}

}  // namespace vigil::runner
