#include "board.h"

namespace board {
namespace {

// The numbers of Arm's semihosting interface.
constexpr std::uint32_t kWriteCharacter = 0x03;
constexpr std::uint32_t kExit = 0x18;
constexpr std::uint32_t kApplicationExit = 0x20026;
constexpr std::uint32_t kRunTimeError = 0x20023;

void call_host(std::uint32_t operation, std::uintptr_t argument) {
  asm volatile("mov r0, %0; mov r1, %1; bkpt 0xab"
               :
               : "r"(operation), "r"(argument)
               : "r0", "r1", "memory");
}

void put(char character) {
  call_host(kWriteCharacter, reinterpret_cast<std::uintptr_t>(&character));
}

}  // namespace

void print(std::string_view text) {
  for (const char character : text) put(character);
}

void print(std::uint32_t number) {
  if (number >= 10) print(number / 10);
  put(static_cast<char>('0' + number % 10));
}

void halt(bool success) {
  for (;;) call_host(kExit, success ? kApplicationExit : kRunTimeError);
}

}  // namespace board
