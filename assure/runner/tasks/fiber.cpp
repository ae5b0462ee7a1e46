#include "vigil/runner/tasks/fiber.h"

#include <cxxabi.h>
#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>
#include <cerrno>
#include <cstdlib>
#include <exception>
#include <utility>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#endif

namespace vigil::runner {
namespace {

// Boost's own `fiber` unwinds a stack that is dropped, which would run an implementation's code.
namespace fcontext = boost::context::detail;

constexpr std::size_t kMappedStack = std::size_t{1} << 20;
constexpr std::size_t kMappedGuard = std::size_t{1} << 20;

}  // namespace

std::span<std::byte> Hooks::take_stack() {
  void* const whole = mmap(nullptr, kMappedGuard + kMappedStack, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (whole == MAP_FAILED) return {};
  std::byte* const stack = static_cast<std::byte*>(whole) + kMappedGuard;
  if (mprotect(stack, kMappedStack, PROT_READ | PROT_WRITE) == 0) return {stack, kMappedStack};
  munmap(whole, kMappedGuard + kMappedStack);
  return {};
}

void Hooks::return_stack(std::span<std::byte> stack) {
  munmap(stack.data() - kMappedGuard, kMappedGuard + stack.size());
}

std::string describe_current_exception() {
  const std::type_info* const type = abi::__cxa_current_exception_type();
  if (type == nullptr) return "of another language";
  char* const readable = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
  std::string name = readable != nullptr ? readable : type->name();
  std::free(readable);
  if (name == "__gnu_cxx::recursive_init_error") {
    return name + ": a static variable is used while its initializer runs or waits";
  }
  try {
    throw;
  } catch (const std::exception& exception) {
    return name + ": " + exception.what();
  } catch (...) {
    return name;
  }
}

Scheduler::Fiber::Fiber(Scheduler& of, TaskInfo about, std::span<std::byte> on, void (*body)(void*),
                        void* with)
    : owner(of),
      info(std::move(about)),
      stack_(on),
      run_(body),
      argument_(with),
      other_side_(fcontext::make_fcontext(
          on.data() + on.size(), on.size(),
          [](fcontext::transfer_t from) { static_cast<Fiber*>(from.data)->begin(from.fctx); })) {}

Scheduler::Fiber::~Fiber() {
#ifdef __SANITIZE_ADDRESS__
  __asan_unpoison_memory_region(stack_.data(), stack_.size());
#endif
  owner.hooks_.return_stack(stack_);
}

void Scheduler::Fiber::swap_thread_state() {
  auto* const current = reinterpret_cast<Exceptions*>(abi::__cxa_get_globals());
  std::swap(current->caught, exceptions_.caught);
  std::swap(current->uncaught, exceptions_.uncaught);
  std::swap(errno, errno_);
}

void Scheduler::Fiber::enter() {
  swap_thread_state();
#ifdef __SANITIZE_ADDRESS__
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&fake_stack, stack_.data(), stack_.size());
#endif
  other_side_ = fcontext::jump_fcontext(other_side_, this).fctx;
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
#endif
  swap_thread_state();
}

void Scheduler::Fiber::leave() {
#ifdef __SANITIZE_ADDRESS__
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(pause.kind == StepKind::Finish ? nullptr : &fake_stack,
                                 driver_stack_, driver_stack_size_);
#endif
  other_side_ = fcontext::jump_fcontext(other_side_, nullptr).fctx;
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(fake_stack, &driver_stack_, &driver_stack_size_);
#endif
}

void Scheduler::Fiber::begin(void* driver) {
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(nullptr, &driver_stack_, &driver_stack_size_);
#endif
  other_side_ = driver;
  try {
    run_(argument_);
  } catch (...) {
    dropped = true;
    owner.faults_.push_back({EndingKind::Exception, info, pause.place,
                             "uncaught exception " + describe_current_exception()});
  }
  pause = {StepKind::Finish, {}};
  leave();
  std::abort();
}

void Scheduler::Fiber::end_with(EndingKind kind, VigilPlace place, std::string message) {
  owner.faults_.push_back({kind, info, place, std::move(message)});
  dropped = true;
  pause = {StepKind::Finish, place};
  leave();
  std::abort();
}

}  // namespace vigil::runner
