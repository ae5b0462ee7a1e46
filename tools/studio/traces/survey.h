// What a trace holds, for the builder and the table.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "vigil/inspect/inspect.h"
#include "vigil/trace/schema.h"

namespace vigil::studio {

struct CommonValue {
  std::string text;
  std::string literal;  ///< As a specification spells it.
  std::int64_t count = 0;
};

/// What a specification says of how a trace is read.
struct Declared {
  trace::Layout layout;
  trace::ClockRequest clock;
};

struct Survey {
  std::string stamp;  ///< It changes with the file, and with what is declared.
  /// Declarations that the survey guessed, without which a check reads the trace otherwise.
  std::vector<std::string> needs;
  inspect::Inspection found;
  std::uint64_t bytes = 0;
  trace::ReadOptions reading;  ///< With the layout that was used, and for all rows in file order.
  /// These two are by field. A spelling is empty if no specification can name the field.
  std::vector<std::string> spellings;
  std::vector<std::vector<CommonValue>> common;
  /// How many rows there are, once the table has read to the end without a fault; until then -1.
  mutable std::atomic<std::int64_t> total = -1;
};

/// Keeps the last survey of one file, for as long as the file and the declarations stay the same.
class Surveys {
 public:
  /// The options outweigh `declared`. Any fault is among the messages.
  std::shared_ptr<const Survey> of(const std::string& path, inspect::Options options,
                                   const Declared& declared);

 private:
  std::mutex mutex_;
  std::string stamp_;
  std::shared_ptr<const Survey> last_;
};

}  // namespace vigil::studio
