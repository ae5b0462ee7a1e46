// A pipe is one generation. A later one is the next, unless it starts as the last did.
#include <fcntl.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "vigil/live/log/log.h"
#include "vigil/live/log/log_file.h"
#include "vigil/trace/messenger.h"

namespace vigil::live::log {
namespace {

class Pipe final : public Log {
 public:
  Pipe(RawFile raw, Waiter& waiter) : file_(std::move(raw)), waiter_(waiter) {}

  bool find(const Identity& identity) override {
    if (identity.fingerprint.empty()) return false;
    for (;; wait()) {
      const Match found = match(identity.fingerprint, file_.look_at_head());
      if (found != Match::SoFar || has_stopped()) return found == Match::Yes;
    }
  }

  void advance() override {
    while (file_.look_at_head().empty() && !has_stopped()) wait();
  }

  std::size_t read(std::span<char> room) override {
    const std::size_t count = file_.read(room);
    if (count != 0 || !has_stopped()) return count;
    if (const std::optional<std::string> flaw = file_.flaw()) {
      trace::Messenger(name(), nullptr).fail(trace::Messenger::kNoLine, *flaw);
    }
    ending_ = Ending::Final;
    return 0;
  }

  [[nodiscard]] std::optional<Ending> ending() const override { return ending_; }

  void wait() override {
    const std::array descriptors{file_.raw().descriptor()};
    waiter_.wait({descriptors});
  }

  [[nodiscard]] bool is_pipe() const override { return true; }
  [[nodiscard]] bool is_at_path() const override { return false; }
  [[nodiscard]] std::string name() const override { return file_.raw().name(); }
  [[nodiscard]] Identity identity() const override { return {file_.fingerprint()}; }
  [[nodiscard]] std::uint64_t backlog() const override { return 0; }

 private:
  [[nodiscard]] bool has_stopped() const { return file_.raw().has_ended() || file_.is_damaged(); }

  LogFile file_;
  Waiter& waiter_;
  std::optional<Ending> ending_;
};

}  // namespace

std::unique_ptr<Log> open_pipe(const std::string& path, const Terms& terms) {
  const std::string name = path == "-" ? "<stdin>" : path;
  Descriptor descriptor(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!descriptor) {
    const std::string cause = std::generic_category().message(errno);
    trace::Messenger(name, nullptr)
        .fail(trace::Messenger::kNoLine, "cannot open the trace: " + cause);
  }
  return std::make_unique<Pipe>(RawFile(std::move(descriptor), name, true), *terms.waiter);
}

}  // namespace vigil::live::log
