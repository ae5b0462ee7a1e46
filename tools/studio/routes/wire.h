// JSON, as it comes from a page and goes to one.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "vigil/studio/http/exchange.h"
#include "vigil/studio/traces/shelf.h"

namespace vigil::studio {

using Json = nlohmann::json;

/// The members of a request. All of these throw Failure.
class Form {
 public:
  explicit Form(const Request& request);

  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] std::string text(const char* name) const;
  [[nodiscard]] std::optional<std::string> optional_text(const char* name) const;
  [[nodiscard]] std::vector<std::string> texts(const char* name) const;
  [[nodiscard]] bool truth(const char* name) const;
  /// From 0 to 2^53.
  [[nodiscard]] std::int64_t count(const char* name) const;
  [[nodiscard]] double number(const char* name) const;
  [[nodiscard]] Form part(const char* name) const;
  [[nodiscard]] std::vector<Form> parts(const char* name) const;

 private:
  Form(std::shared_ptr<const Json> whole, const Json& object)
      : whole_(std::move(whole)), object_(&object) {}

  const Json& member(const char* name, bool (Json::*is_right)() const noexcept,
                     const char* wanted) const;

  std::shared_ptr<const Json> whole_;
  const Json* object_;
};

/// Bytes that are not UTF-8 become U+FFFD.
std::string dumped(const Json& json);

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// The libraries name a trace by its file, which means nothing to the user if it is temporary.
std::string with_names_of(const std::vector<Trace>& traces, std::string json);

}  // namespace vigil::studio
