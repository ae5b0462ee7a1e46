#include "vigil/trace/order/reorder.h"

#include <utility>

#include "vigil/trace/order/orderer.h"

namespace vigil::trace {
namespace {

class OrderingReader final : public Reader {
 public:
  OrderingReader(std::unique_ptr<Reader> rows, std::size_t fields, const ReadOptions& options,
                 Messenger messenger)
      : input_(std::move(rows)), orderer_(fields, options, std::move(messenger)) {}

  const Batch* next() override {
    for (;;) {
      const Batch* due = orderer_.next();
      if (due != nullptr || orderer_.has_ended()) return due;
      const Batch* read = input_->next();
      read != nullptr ? orderer_.take(*read, input_->time_base())
                      : orderer_.end(input_->time_base());
    }
  }

  [[nodiscard]] const TimeBase& time_base() const override { return orderer_.time_base(); }
  [[nodiscard]] bool has_seen(std::size_t field) const override { return input_->has_seen(field); }
  [[nodiscard]] std::vector<std::string> absent_events() const override {
    return input_->absent_events();
  }
  [[nodiscard]] Omissions omissions() const override { return input_->omissions(); }

 private:
  std::unique_ptr<Reader> input_;
  Orderer orderer_;
};

}  // namespace

std::unique_ptr<Reader> in_time_order(std::unique_ptr<Reader> rows, std::size_t fields,
                                      const ReadOptions& options, Messenger messenger) {
  return std::make_unique<OrderingReader>(std::move(rows), fields, options, std::move(messenger));
}

}  // namespace vigil::trace
