// A fortified longjmp refuses to leave a fiber's stack.
#undef _FORTIFY_SOURCE
#define _FORTIFY_SOURCE 0  // NOLINT(readability-identifier-naming)

#include "log.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csetjmp>
#include <vector>

namespace vigil::runner::child {
namespace {

constexpr std::size_t kLongestMessage = 4000;
constexpr std::size_t kRoomForEnding = 2 * kLongestMessage;

std::jmp_buf* way_out = nullptr;
std::vector<const char*> logged_files;

wire::Writer open_within(wire::Tag tag, std::size_t limit) {
  const std::size_t start = board->log_size.load(std::memory_order_relaxed);
  if (start > board->log.size() - kRoomForEnding) quit(1);  // The board has been overwritten.
  wire::Writer record(std::span(board->log).subspan(start, limit - start));
  record.put(tag);
  return record;
}

}  // namespace

wire::Board* board = nullptr;

wire::Writer open_record(wire::Tag tag) {
  return open_within(tag, board->log.size() - kRoomForEnding);
}

void publish(const wire::Writer& record) {
  board->log_size.store(board->log_size.load(std::memory_order_relaxed) + record.size(),
                        std::memory_order_release);
}

void log_text(wire::Tag tag, std::string_view text) {
  wire::Writer record = open_record(tag);
  record.text(text);
  publish(record);
}

wire::Spot spot_of(VigilPlace place) {
  if (place.file == nullptr) return {0, 0};
  const std::size_t index = std::ranges::find(logged_files, place.file) - logged_files.begin();
  if (index == logged_files.size()) {
    logged_files.push_back(place.file);
    log_text(wire::Tag::File, place.file);
  }
  return {static_cast<std::uint32_t>(index + 1), place.line};
}

void log_ending(EndingKind kind, std::initializer_list<std::string_view> message, int code) {
  wire::Writer record = open_within(wire::Tag::Ending, board->log.size());
  record.put(wire::EndingRecord{static_cast<std::uint32_t>(kind), board->task, board->spot, code});
  std::size_t size = 0;
  for (const std::string_view part : message) size += part.size();
  size = std::min(size, kLongestMessage);
  record.put(static_cast<std::uint32_t>(size));
  for (const std::string_view part : message) {
    const std::string_view kept = part.substr(0, size);
    record.bytes(kept.data(), kept.size());
    size -= kept.size();
  }
  publish(record);
  board->ended_at.store(board->log_size, std::memory_order_release);
}

void end_path(EndingKind kind, std::initializer_list<std::string_view> message, int code) {
  log_ending(kind, message, code);
  if (way_out == nullptr) quit(0);
  // Nothing needs unwinding, since all that the path has touched is about to be restored.
  _longjmp(*way_out, 1);
}

void quit(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

void run_until_ended(void (*path)(void*), void* argument) {
  std::jmp_buf here;
  way_out = &here;
  if (_setjmp(here) == 0) path(argument);
  way_out = nullptr;
}

}  // namespace vigil::runner::child

void vigil::runner::wire::overrun() {
  child::end_path(EndingKind::SizeBound, {"its steps and events take over 63 MiB"});
}
