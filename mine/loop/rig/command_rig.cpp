#include "vigil/mine_loop/rig/command_rig.h"

#include <fmt/format.h>

#include <system_error>

#include "vigil/mine_loop/rig/child.h"
#include "vigil/mine_loop/rig/protocol.h"
#include "vigil/mine_table/progress.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

class CommandRig final : public Rig {
 public:
  CommandRig(const std::string& command, std::chrono::milliseconds timeout,
             std::function<bool()> is_cancelled)
      : child_(command), timeout_(timeout), is_cancelled_(std::move(is_cancelled)) {
    inputs_ = read_declaration(next_line("declared its inputs"));
  }

  [[nodiscard]] const std::vector<Input>& inputs() const override { return inputs_; }

  void reset(std::uint32_t seed) override { unsent_ += reset_message(seed); }

  void play(std::span<const Action> actions, const std::function<void(Answer)>& hear) override {
    or_stop([&] {
      refuse_surplus();
      for (const Action& action : actions) unsent_ += step_message(inputs_, action);
      for (const Action& action : actions)
        hear(read_answer(next_line("answered"), inputs_, action));
    });
  }

  void settle() override {
    or_stop([&] {
      child_.pump(unsent_, received_, kBetweenLooks);
      refuse_surplus();
    });
  }

  void finish() override {
    or_stop([&] {
      child_.close_input();
      const auto deadline = Clock::now() + timeout_;
      std::optional<PipedChild::Ending> ending;
      while (!ending) {
        heed();
        if (Clock::now() > deadline) {
          throw RigFailure(
              fmt::format("it did not exit within {} of the end of its input", limit()));
        }
        ending = child_.ending();
        child_.pump(unsent_, received_, std::chrono::milliseconds(2));
        refuse_surplus();
      }
      if (!ending->is_clean) throw RigFailure("it " + ending->words);
    });
    child_.stop();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kBetweenLooks{20};
  static constexpr std::size_t kLongestLine = std::size_t{1} << 16;

  void or_stop(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      child_.stop();
      throw;
    }
  }

  void heed() const {
    if (is_cancelled_ && is_cancelled_()) throw Cancelled();
  }

  [[nodiscard]] std::string limit() const {
    return fmt::format("{} s", static_cast<double>(timeout_.count()) / 1000);
  }

  void refuse_surplus() {
    const std::size_t start = received_.find_first_not_of(" \t\r\n");
    if (start == std::string::npos) return received_.clear();
    const std::string line = received_.substr(start, received_.find('\n', start) - start);
    throw RigFailure("it printed more lines than there were steps: " + trace::excerpt(line) +
                         "\n  help: a step has one answer, and a reset has none",
                     true);
  }

  /// The next that is not blank.
  std::string next_line(std::string_view deed) {
    const auto deadline = Clock::now() + timeout_;
    while (true) {
      received_.erase(0, received_.find_first_not_of(" \t\r\n"));
      const std::size_t end = received_.find('\n');
      if (std::min(end, received_.size()) > kLongestLine) {
        throw RigFailure("it printed a line of more than 64 KiB: " + trace::excerpt(received_));
      }
      if (end != std::string::npos) {
        std::string line = received_.substr(0, end);
        received_.erase(0, end + 1);
        return line;
      }
      heed();
      // Both are taken first, as the time may pass, or the shell end, just after it has printed.
      const bool is_late = Clock::now() > deadline;
      const auto ending = is_idle_ ? child_.ending() : std::nullopt;
      is_idle_ = !child_.pump(unsent_, received_, kBetweenLooks);
      if (ending && is_idle_) {
        throw RigFailure(fmt::format("it {} before it {}{}", ending->words, deed, torn_line()));
      }
      if (is_late && !has_line()) throw RigFailure(silence(deed));
    }
  }

  [[nodiscard]] bool has_line() const {
    return received_.find('\n', received_.find_first_not_of(" \t\r\n")) != std::string::npos;
  }

  [[nodiscard]] std::string torn_line() const {
    if (received_.find_first_not_of(" \t\r\n") == std::string::npos) return "";
    return "; no line break followed " + trace::excerpt(received_);
  }

  [[nodiscard]] std::string silence(std::string_view deed) const {
    if (child_.has_closed_output()) return fmt::format("it closed its output before it {}", deed);
    return fmt::format(
        "it had not {} after {}{}\n  help: a rig must flush each line; if it is only slow, "
        "raise --run-timeout",
        deed, limit(), torn_line());
  }

  PipedChild child_;
  std::chrono::milliseconds timeout_;
  std::function<bool()> is_cancelled_;
  std::vector<Input> inputs_;
  std::string unsent_;
  std::string received_;
  bool is_idle_ = false;
};

}  // namespace

std::unique_ptr<Rig> start_rig(const std::string& command, std::chrono::milliseconds timeout,
                               std::function<bool()> is_cancelled) {
  try {
    return std::make_unique<CommandRig>(command, timeout, std::move(is_cancelled));
  } catch (const std::system_error& fault) {
    throw RigFailure(fault.what());
  }
}

}  // namespace vigil::mine
