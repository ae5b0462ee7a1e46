#include "vigil/trace/json/wrapper.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "vigil/trace/json/extent.h"
#include "vigil/trace/json/json_splitter.h"
#include "vigil/trace/names.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

constexpr std::size_t kWrapperReach = kLongestRow / 2;
constexpr int kDeepestWrapper = 4;

std::size_t skip_space(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t\r\n", at), text.size());
}

/// An array of single values, or an object whose keys are the numbers or the dates of rows.
bool starts_like_column(std::string_view text) {
  if (text.empty()) return false;
  const std::string_view inner = text.substr(skip_space(text, 1));
  if (text[0] == '[') return inner.find_first_of("[{]") != 0;
  return text[0] == '{' && inner.size() > 1 && inner[0] == '"' && inner[1] >= '0' &&
         inner[1] <= '9';
}

/// What an object holds, as far as its text goes.
struct Outline {
  struct Array {
    std::string path;
    std::size_t start;
  };

  std::vector<std::string> names;
  std::vector<Array> arrays;  ///< Those that start with an object.
  bool has_only_columns = true;

  void add_members(std::string_view text, std::size_t at, const std::string& prefix, int depth) {
    const auto is_at = [&](char c) { return at < text.size() && text[at] == c; };
    do {
      at = skip_space(text, at + 1);
      if (!is_at('"')) return;
      const Extent key = extent_of_value(text.substr(at));
      if (key.end != Extent::End::Closed) return;
      const std::string path = prefix + std::string(text.substr(at + 1, key.size - 2));
      names.push_back(path);
      at = skip_space(text, at + key.size);
      if (!is_at(':')) return;
      at = skip_space(text, at + 1);
      if (depth == 1 && !starts_like_column(text.substr(at))) has_only_columns = false;
      if (is_at('{') && depth < kDeepestWrapper) add_members(text, at, path + '.', depth + 1);
      if (is_at('[') && text.substr(skip_space(text, at + 1)).starts_with('{')) {
        arrays.push_back({path, at});
      }
      at = skip_space(text, at + extent_of_value(text.substr(at)).size);
    } while (is_at(','));
  }
};

/// Of the window's first value. The text is measured again only when it has doubled, or a line
/// ends.
Extent await_object(const Input& input, std::int64_t line) {
  Window& window = input.window;
  Grace grace;
  for (std::size_t measured = 0;;) {
    const std::string_view text = window.text().substr(0, kWrapperReach);
    const bool is_all = text.size() == kWrapperReach || window.has_ended();
    if (is_all || text.size() >= 2 * measured || text.ends_with('\n')) {
      const Extent extent = extent_of_value(text);
      if (is_all || extent.end != Extent::End::Unfinished) return extent;
      // A pipe may bring a wrapper, whose rows are just like the lines of a log.
      const bool has_list = text.find('[') != kNowhere;
      if (!has_list && is_torn(input, grace, text, line)) return {Extent::End::Broken, text.size()};
      measured = text.size();
    }
    window.extend(line);
  }
}

bool is_last(const Input& input, std::size_t end, std::int64_t line) {
  Window& window = input.window;
  do {
    const std::size_t next = window.text().find_first_not_of(" \t\r\n", end);
    if (next != kNowhere) return window.text()[next] == '`';
    if (input.heritage == nullptr || !window.stalls()) continue;
    if (input.heritage->format == Format::Json) return false;
    input.messenger.fail(line,
                         "this object seems to hold all the rows, and such a document cannot be "
                         "followed; check it without --follow or --checkpoint");
  } while (window.extend(line));
  return true;
}

/// The arrays whose items serve best, if they serve better than the object.
std::vector<Outline::Array> likely_arrays(const Bindings& bindings, std::string_view text) {
  Outline outline;
  outline.add_members(text, 0, "", 1);
  const Bindings::Coverage own = bindings.coverage(outline.names);
  const bool needs_other = own.matched == 0 && (own.lacks_required || bindings.slots().empty());
  std::size_t least = needs_other ? 0 : own.matched + 1;
  std::vector<Outline::Array> best;
  for (const Outline::Array& array : outline.arrays) {
    if (bindings.matches(array.path) || bindings.leads_to_match(array.path)) continue;
    Outline item;
    item.add_members(text, skip_space(text, array.start + 1), "", 1);
    const std::size_t matched = bindings.coverage(item.names).matched;
    if (matched > least) best.clear();
    if (matched >= least) best.push_back(array);
    least = std::max(least, matched);
  }
  return best;
}

}  // namespace

std::optional<Wrapper> find_wrapper(const Input& input, std::int64_t line) {
  Window& window = input.window;
  const Extent extent = await_object(input, line);
  if (extent.end == Extent::End::Broken || extent.end == Extent::End::TooDeep) return std::nullopt;
  const std::vector arrays = likely_arrays(input.bindings, window.text().substr(0, extent.size));
  if (arrays.empty() || (extent.end == Extent::End::Closed && !is_last(input, extent.size, line))) {
    return std::nullopt;
  }
  if (arrays.size() > 1) {
    input.messenger.fail(
        line, fmt::format("the trace is one object, and both {} and {} in it could hold the rows; "
                          "take one of the arrays out, as jq .KEY does",
                          excerpt(arrays[0].path), excerpt(arrays[1].path)));
  }
  return Wrapper{arrays[0].path, std::string(window.text().substr(0, arrays[0].start))};
}

void warn_of_columns(const Input& input, std::int64_t line) {
  const std::string_view text = input.window.text().substr(0, kWrapperReach);
  if (skip_space(text, extent_of_value(text).size) != text.size()) return;
  Outline outline;
  outline.add_members(text, 0, "", 1);
  if (!outline.has_only_columns || outline.names.empty()) return;
  const auto is_misread = [&](const FieldRequest& field) {
    const bool is_single = field.type != FieldType::List && !field.text_or_list &&
                           field.items.empty() && (field.type != FieldType::Any || field.compared);
    return is_single && std::ranges::count(outline.names, fold_name(field.name), fold_name) != 0;
  };
  const std::vector<FieldRequest>& fields = input.schema.fields;
  if (fields.empty() ? outline.names.size() < 2 : std::ranges::none_of(fields, is_misread)) return;
  input.messenger.warn(line,
                       "the trace is one object that seems to hold columns, and not rows; write an "
                       "object for each row, as pandas does with to_json(orient=\"records\")");
}

}  // namespace vigil::trace
