#include "vigil/mine_table/filter.h"

#include <stdexcept>
#include <utility>

#include "vigil/trace/choice/row_filter.h"

namespace vigil::mine {

void move_filter(std::span<const trace::FieldRequest> own, trace::Schema& schema,
                 trace::ReadOptions& reading) {
  const std::shared_ptr<const trace::RowFilter> filter = reading.choice.where;
  if (!filter || filter->fields().empty()) return;
  std::vector<std::size_t> places;
  for (const std::size_t field : filter->fields()) {
    if (field >= own.size()) throw std::logic_error("a filter of rows came without its fields");
    places.push_back(schema.fields.size());
    schema.fields.push_back(own[field]);
  }
  const auto start = [filter, places, count = own.size()] {
    return [filter, places, count, test = filter->start()](trace::Batch batch,
                                                           std::vector<std::size_t>& refused) {
      std::vector<trace::Column> columns(count, batch.columns[places[0]]);
      for (std::size_t i = 0; i < places.size(); ++i)
        columns[filter->fields()[i]] = batch.columns[places[i]];
      batch.columns = columns;
      return test(batch, refused);
    };
  };
  reading.choice.where = std::make_shared<trace::RowFilter>(places, start);
}

}  // namespace vigil::mine
