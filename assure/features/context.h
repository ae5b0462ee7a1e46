// What is so around the system now: names, and their values.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace vigil::features {

struct ContextValue {
  using List = std::vector<ContextValue>;
  std::variant<bool, std::int64_t, double, std::string, List> value;

  bool operator==(const ContextValue&) const = default;
};

/// As in JSON: `800`, `true`, `"pda"`, `[1,2]`.
std::string to_string(const ContextValue& value);

/// Input that is no context. The message names the place and the cause.
class ContextError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Names match as those of fields do: `Screen Width` is `screen_width`.
class Context {
 public:
  struct Entry {
    std::string name;
    ContextValue value;
    bool operator==(const Entry&) const = default;
  };

  void set(std::string_view name, ContextValue value);
  /// Also the names within it, such as `name.inner`.
  void erase(std::string_view name);
  /// Null if the context lacks it.
  [[nodiscard]] const ContextValue* find(std::string_view name) const;
  /// By folded name.
  [[nodiscard]] const std::map<std::string, Entry>& entries() const { return entries_; }

  // Each of these throws ContextError, and then changes nothing.

  /// `NAME=VALUE`. The value is a number, `true`, `false`, other JSON, or else text.
  void assign(std::string_view assignment);
  /// A JSON object. The members of an inner one are named `outer.inner`, and null erases a name.
  /// `origin` names the text in errors.
  void merge_json(std::string_view json, std::string_view origin = "the context");
  /// What follows `--context`: `NAME=VALUE`, a JSON object, or the path of a file that holds one.
  void merge_argument(const std::string& argument);

  bool operator==(const Context&) const = default;

 private:
  std::map<std::string, Entry> entries_;
};

/// One object, on one line, which merge_json reads back.
std::string to_json(const Context& context);

}  // namespace vigil::features
