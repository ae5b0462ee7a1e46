#include "snapshot.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "heap.h"
#include "log.h"

namespace vigil::runner::child {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t kArchitecture = 0;
#endif

/// The kernel joins neighbouring mappings, so a region may reach into one that is left out.
void add_without(std::vector<std::span<std::byte>>& regions, std::span<std::byte> region,
                 std::span<std::byte> hole) {
  const auto add = [&](std::byte* from, std::byte* to) {
    if (from < to) regions.emplace_back(from, to);
  };
  std::byte* const end = region.data() + region.size();
  add(region.data(), std::min(end, hole.data()));
  add(std::max(region.data(), hole.data() + hole.size()), end);
}

}  // namespace

Survey survey_memory(std::span<std::byte> stacks) {
  Survey survey;
  std::FILE* const maps = std::fopen("/proc/self/maps", "re");
  if (maps == nullptr) return survey;
  char* line = nullptr;
  std::size_t capacity = 0;
  while (getline(&line, &capacity, maps) > 0) {
    char* rest = nullptr;
    auto* const from = reinterpret_cast<std::byte*>(std::strtoull(line, &rest, 16));
    auto* const to = reinterpret_cast<std::byte*>(std::strtoull(rest + 1, &rest, 16));
    const std::string_view access(rest + 1, 4);
    const auto holds = [&](const void* address) { return from <= address && address < to; };
    if (access[1] != 'w' || holds(board) || holds(&capacity)) continue;
    if (from >= stacks.data() && to <= stacks.data() + stacks.size()) continue;
    if (access[3] == 's') {
      survey.shares_memory = true;
    } else {
      add_without(survey.regions, {from, to}, heap_reserved());
    }
  }
  std::free(line);
  std::fclose(maps);
  survey.bytes = heap_used().size();
  for (const auto region : survey.regions) survey.bytes += region.size();
  return survey;
}

Snapshot::Snapshot(const Survey& survey) : heap_size_(heap_used().size()) {
  const std::size_t count = survey.regions.size() + 1;
  std::size_t size = count * sizeof(std::span<std::byte>) + heap_size_;
  for (const auto region : survey.regions) size += region.size();

  std::byte* const memory = reserve(0, size, PROT_READ | PROT_WRITE);
  auto* const regions = reinterpret_cast<std::span<std::byte>*>(memory);
  *std::ranges::copy(survey.regions, regions).out = heap_used();
  regions_ = {regions, count};
  auto* to = reinterpret_cast<std::byte*>(regions + count);
  copy_ = to;
  for (const auto region : regions_) to = std::ranges::copy(region, to).out;
  mprotect(memory, size, PROT_READ);
}

void Snapshot::restore() const {
  constexpr std::size_t kOverrun = 256;
  const std::size_t dirty = std::max(heap_used().size(), heap_size_) - heap_size_ + kOverrun;
  clear_heap(heap_reserved().subspan(heap_size_, dirty));
  const std::byte* from = copy_;
  for (const auto region : regions_) {
    std::memcpy(region.data(), from, region.size());
    from += region.size();
  }
}

bool trap_system_calls() {
  if (kArchitecture == 0) return false;
  std::array<sock_filter, 128> code{};
  std::uint16_t size = 0;
  const auto load = [&](std::size_t offset) {
    code[size++] = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset));
  };
  const auto answer = [&](std::uint32_t how) { code[size++] = BPF_STMT(BPF_RET | BPF_K, how); };
  const auto branch = [&](std::uint32_t value, std::uint8_t if_equal, std::uint8_t if_not) {
    code[size++] = BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, if_equal, if_not);
  };
  const auto allow_with = [&](int call, std::size_t argument, int value) {
    load(offsetof(seccomp_data, nr));
    branch(call, 0, 3);
    load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t));
    branch(value, 0, 1);
    answer(SECCOMP_RET_ALLOW);
  };

  load(offsetof(seccomp_data, arch));
  branch(kArchitecture, 1, 0);
  answer(SECCOMP_RET_TRAP | kTrapMark);
  load(offsetof(seccomp_data, nr));
  // Those that leave nothing behind, and those of `abort`.
  for (const int call : {SYS_futex, SYS_clock_gettime, SYS_gettimeofday, SYS_getpid, SYS_gettid,
                         SYS_sched_yield, SYS_tgkill, SYS_exit_group}) {
    branch(call, 0, 1);
    answer(SECCOMP_RET_ALLOW);
  }
  allow_with(SYS_rt_sigprocmask, 0, SIG_UNBLOCK);
  for (const int call : {SYS_write, SYS_writev}) {
    allow_with(call, 0, STDOUT_FILENO);
    allow_with(call, 0, STDERR_FILENO);
  }
  // The child's own.
  allow_with(SYS_read, 0, wire::Bell);
  allow_with(SYS_write, 0, wire::Bell);
  allow_with(SYS_dup3, 0, wire::Output);
  allow_with(SYS_dup3, 0, wire::Nowhere);
  allow_with(SYS_madvise, 2, MADV_DONTNEED);
  answer(SECCOMP_RET_TRAP | kTrapMark);

  const sock_fprog program{size, code.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace vigil::runner::child
