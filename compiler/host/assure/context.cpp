#include <cmath>
#include <stdexcept>
#include <utility>

#include "vigil/host/assure/inside.h"
#include "vigil/trace/input/size_limits.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::host {
namespace {

features::ContextValue context_value_of(Value value, std::string_view name, int depth) {
  const auto refusal = [&](const char* why) {
    return std::invalid_argument("the context's " + trace::excerpt(name) + " " + why);
  };
  switch (value.tag) {
    case Tag::False:
    case Tag::True: return {value.tag == Tag::True};
    case Tag::Int: return {value.integer};
    case Tag::Float:
      if (!std::isfinite(value.real)) throw refusal("is not a finite number");
      return {value.real};
    case Tag::Text:
      if (!trace::is_utf8(value.text())) throw refusal("is not UTF-8");
      return {std::string(value.text())};
    case Tag::List: break;
    case Tag::Missing: throw refusal("has a missing item");
    default: throw refusal("is a record; set each of its members, as 'outer.inner'");
  }
  if (depth > trace::kDeepestNesting) throw refusal("is nested too deeply");
  features::ContextValue::List items;
  for (std::uint32_t i = 0; i < value.size; ++i) {
    items.push_back(context_value_of(value.items[i], name, depth + 1));
  }
  return {std::move(items)};
}

}  // namespace

Context::Context() : data_(std::make_shared<Data>()) {}

Context& Context::set(std::string_view name, Value value) {
  if (name.empty() || !trace::is_utf8(name)) {
    throw std::invalid_argument("a name in the context must be UTF-8 text, and not empty");
  }
  auto changed = std::make_shared<Data>(*data_);
  if (value.is_missing()) {
    changed->context.erase(name);
  } else {
    changed->context.set(name, context_value_of(value, name, 1));
  }
  data_ = std::move(changed);
  return *this;
}

std::optional<Error> Context::merge(std::string_view json) try {
  auto changed = std::make_shared<Data>(*data_);
  changed->context.merge_json(json);
  data_ = std::move(changed);
  return std::nullopt;
} catch (const features::ContextError& error) {
  return Error{error.what()};
}

std::string Context::json() const { return features::to_json(data_->context); }

Context Inside::context_of(features::Context context) {
  Context handle;
  handle.data_ = std::make_shared<Context::Data>(Context::Data{std::move(context)});
  return handle;
}

}  // namespace vigil::host
