// A shell command in a process group of its own, with a pipe each way.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>

namespace vigil::mine {

class PipedChild {
 public:
  /// Its standard error is ours. Throws std::system_error.
  explicit PipedChild(const std::string& command);
  PipedChild(const PipedChild&) = delete;
  PipedChild& operator=(const PipedChild&) = delete;
  ~PipedChild() { stop(); }

  /// Waits up to `patience` until it can do either; then writes from the start of `unsent`, which
  /// it shortens, and reads to the end of `received`. Gives whether anything was read.
  bool pump(std::string& unsent, std::string& received, std::chrono::milliseconds patience);
  void close_input() { input_.close(); }
  [[nodiscard]] bool has_closed_output() const { return output_.number < 0; }

  struct Ending {
    bool is_clean = false;
    std::string words;  ///< Such as `exited with status 3`.
  };
  /// Nothing while the shell runs.
  [[nodiscard]] std::optional<Ending> ending() const;

  /// Sends the group SIGTERM, and SIGKILL if any of it is left half a second later.
  void stop();

 private:
  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    void close();
  };
  static void open_pipe(Descriptor& reading, Descriptor& writing);

  Descriptor input_;
  Descriptor far_end_of_input_;  ///< While it is open here too, a write raises no SIGPIPE.
  Descriptor output_;
  pid_t pid_ = -1;
};

}  // namespace vigil::mine
