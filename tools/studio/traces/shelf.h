// The traces that the studio may open, by id. No request names a path.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/studio/traces/survey.h"

namespace vigil::studio {

struct Trace {
  enum class Origin : std::uint8_t { Given, Upload, Prometheus };

  std::string id;
  std::string name;  ///< Safe to print.
  Origin origin = Origin::Given;
  std::string path;  ///< A regular file.
  bool is_temporary = true;
  std::vector<inspect::Message> messages = {};  ///< From how it was got.
  std::shared_ptr<Surveys> surveys = std::make_shared<Surveys>();

  /// The command's dialect does not describe a file that the studio wrote itself.
  [[nodiscard]] trace::ReadOptions suited(trace::ReadOptions reading) const {
    if (origin == Origin::Prometheus) reading.dialect = {.layout = {trace::Format::Json}};
    return reading;
  }
};

/// Any thread may call it. All throws are of Failure.
class Shelf {
 public:
  explicit Shelf(std::uint64_t upload_bytes) : most_(upload_bytes) {}
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;
  ~Shelf() { remove_files(); }

  /// A pipe is copied to a file, unless the descriptor `stop` becomes readable.
  void add_given(const std::string& path, int stop);

  /// A draft is a temporary file that is not listed yet. `bytes` is its size, if that is known.
  std::string begin(const std::string& name, Trace::Origin origin, std::uint64_t bytes = 0);
  /// `at` must be its size so far. If a limit is passed, the draft is dropped.
  void append(const std::string& id, std::uint64_t at, std::string_view bytes);
  /// An archive counts for what it unpacks to. `meanwhile` may throw, which drops the draft.
  Trace finish(const std::string& id, std::vector<inspect::Message> messages,
               const std::function<void()>& meanwhile);

  /// A trace or a draft. Only a temporary file is deleted.
  void remove(const std::string& id);
  /// No file can be added afterwards.
  void remove_files();

  [[nodiscard]] Trace find(const std::string& id) const;
  [[nodiscard]] std::vector<Trace> all() const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    Trace trace;
    bool is_draft = true;
    std::uint64_t bytes = 0;  ///< Towards the limits.
    Clock::time_point touched = Clock::now();
  };

  Entry& add_draft(const std::string& name, Trace::Origin origin);
  Entry& draft(const std::string& id);
  void make_room(Entry& entry, std::uint64_t bytes, std::string_view measure);
  void erase(std::string id);

  std::uint64_t most_;
  mutable std::mutex mutex_;
  std::string folder_;  ///< It is made for the first draft.
  bool is_closed_ = false;
  std::vector<Entry> entries_;
  std::uint64_t added_ = 0;
};

}  // namespace vigil::studio
