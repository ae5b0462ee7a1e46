#include "vigil/reference/sequences.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "vigil/reference/arithmetic.h"
#include "vigil/reference/comparison.h"

namespace vigil::reference {
namespace {

bool are_texts(Value a, Value b) { return a.tag == Tag::Text && b.tag == Tag::Text; }
bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

}  // namespace

Value item_at(Value list, Value position) {
  if (list.tag != Tag::List || !position.is_number()) return {};
  for (std::uint32_t i = 0; i < list.size; ++i) {
    if (equal(position, i)) return list.items[i];
  }
  return {};
}

Value member(Value record, Value key) {
  if (record.tag != Tag::Record) return {};
  for (std::uint32_t i = 0; i + 1 < record.size; i += 2) {
    if (equal(record.items[i], key)) return record.items[i + 1];
  }
  return {};
}

Value length(Value sequence) {
  if (sequence.tag == Tag::List) return sequence.size;
  if (sequence.tag == Tag::Text) return std::ranges::count_if(sequence.text(), starts_code_point);
  return {};
}

Value distance(Value p, Value q) {
  if (p.tag != Tag::List || q.tag != Tag::List || p.size != q.size) return {};
  double sum = 0;
  for (std::uint32_t i = 0; i < p.size; ++i) {
    if (!p.items[i].is_number() || !q.items[i].is_number()) return {};
    const double difference = as_double(p.items[i]) - as_double(q.items[i]);
    sum += difference * difference;
  }
  return std::sqrt(sum);
}

Value norm(Value p) {
  const std::vector<Value> origin(p.size, Value(0));
  return distance(p, Value::list(origin.data(), origin.size()));
}

bool is_in(Value item, Value list) {
  return list.tag == Tag::List && std::any_of(list.items, list.items + list.size,
                                              [&](Value other) { return equal(item, other); });
}

bool contains(Value sequence, Value part) {
  if (are_texts(sequence, part)) return sequence.text().find(part.text()) != std::string_view::npos;
  return is_in(part, sequence);
}

bool starts_with(Value text, Value prefix) {
  return are_texts(text, prefix) && text.text().starts_with(prefix.text());
}

bool ends_with(Value text, Value suffix) {
  return are_texts(text, suffix) && text.text().ends_with(suffix.text());
}

}  // namespace vigil::reference
