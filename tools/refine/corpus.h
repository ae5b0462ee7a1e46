// The traces that a refinement is about: read once, and kept in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/trace/reader.h"

namespace vigil::refine {

class Tape;

/// Is asked now and then whether to give up, on the caller's thread. It may be empty.
using Cancel = std::function<bool()>;

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the search was cancelled") {}
};

struct TraceSource {
  std::string path;
  /// In place of trace::open_file.
  std::function<std::unique_ptr<trace::Reader>(const trace::Schema&, const trace::ReadOptions&)>
      open = {};
};

/// It serves the specification that it was read for, and any other that uses only those fields, in
/// the same ways, and the clock only if that one did. Set `spec.clock.needed` to be sure of a
/// clock.
class Corpus {
 public:
  /// Keeps the fields of `spec`, on the rows that its `where` and `options` choose. Throws
  /// trace::Error for any fault of any trace, and Cancelled.
  Corpus(const logic::Spec& spec, const std::vector<TraceSource>& sources,
         trace::ReadOptions options = {}, const Cancel& cancel = {});

  [[nodiscard]] std::size_t size() const { return tapes_.size(); }
  [[nodiscard]] const std::string& path(std::size_t trace) const;
  [[nodiscard]] const trace::TimeBase& clock(std::size_t trace) const;
  [[nodiscard]] std::int64_t rows(std::size_t trace) const;
  [[nodiscard]] std::int64_t rows() const;
  [[nodiscard]] const trace::Schema& schema() const { return schema_; }
  [[nodiscard]] const Tape& operator[](std::size_t trace) const { return *tapes_[trace]; }

 private:
  trace::Schema schema_;
  std::vector<std::shared_ptr<const Tape>> tapes_;
};

}  // namespace vigil::refine
