// The reader of one file: all the stages, joined. reader.cpp has what it does with any trace, and
// generation.cpp what it does with a file of a live log.
#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "vigil/trace/choice/sieve.h"
#include "vigil/trace/choice/timeline.h"
#include "vigil/trace/express/express.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/census.h"
#include "vigil/trace/fields/converter.h"
#include "vigil/trace/generation.h"
#include "vigil/trace/input/window.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/order/part.h"
#include "vigil/trace/whole/whole_rows.h"

namespace vigil::trace {

/// The schema, as the options amend it.
Schema wanted_by(const ReadOptions& options, const Schema& schema);

/// What sets a file of a live log apart from a whole trace.
struct Live {
  Heritage heritage;
  bool has_end;
  Timeless timeless;
  bool keeps_rows_whole;
};

class StreamReader final : public Generation {
 public:
  StreamReader(Messenger messenger, std::unique_ptr<ByteSource> source, Schema schema,
               const ReadOptions& options, std::optional<Live> live = std::nullopt);
  const Batch* next() override;
  [[nodiscard]] const TimeBase& time_base() const override { return timeline_.time_base(); }
  [[nodiscard]] bool has_seen(std::size_t field) const override;
  [[nodiscard]] std::vector<std::string> absent_events() const override;
  [[nodiscard]] Omissions omissions() const override;
  [[nodiscard]] Heritage legacy() const override;
  [[nodiscard]] Heritage opening() const override;
  void conclude(bool log_has_ended) override;
  [[nodiscard]] Part stages() const {
    return {nullptr, &messenger_, splitter_.get(), &bindings_, &census_};
  }

 private:
  Input input();
  Format choose_format();
  void inherit(const Heritage& heritage);
  [[nodiscard]] std::size_t count_banners() const;
  [[nodiscard]] std::string_view inherited_name(std::size_t slot) const;
  [[nodiscard]] RowNumber rows_kept() const {
    return batch_.first + static_cast<RowNumber>(batch_.size);
  }
  template <class Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const Error&) {
      fault_ = std::current_exception();
    }
  }
  void split();
  void survey();
  void convert();
  std::span<const Column> whole_rows();
  void warn_early(RowNumber rows);
  void conclude_trace();

  Messenger messenger_;
  Schema schema_;
  ReadOptions options_;
  std::optional<Live> live_;
  Discards discards_;
  Window window_;
  Bindings bindings_;
  Census census_;
  Format format_;
  std::unique_ptr<Splitter> splitter_;
  CellTable table_;
  std::size_t banners_ = 0;  ///< In the table.
  Selection rows_;
  Timeline timeline_;
  Converter converter_;
  std::optional<Sieve> sieve_;
  std::optional<WholeRows> whole_;
  std::vector<std::string_view> texts_;  ///< Of the table's rows, for `whole_`.
  Express express_;
  Batch batch_;
  bool warned_ = false;
  bool ended_ = false;
  std::exception_ptr fault_;
};

}  // namespace vigil::trace
