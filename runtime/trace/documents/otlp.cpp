#include "vigil/trace/documents/otlp.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <set>
#include <utility>

#include "vigil/trace/documents/document_splitter.h"
#include "vigil/trace/documents/json_outline.h"
#include "vigil/trace/documents/otlp_record.h"
#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

/// Where the outline stands: each lies in the one before.
enum class OtlpLevel : std::uint8_t { File, Request, Resources, Resource, Scopes, Scope, Records };

bool is_otlp_key_among(std::string_view key, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return is_otlp_key(key, name); });
}

bool is_refused_signal(std::string_view key) {
  return is_otlp_key_among(key, {"resourceMetrics", "resourceProfiles"});
}

/// Whether the key holds the list of the next level. Grafana Tempo writes `batches`.
bool leads_inward(OtlpLevel level, std::string_view key) {
  if (level == OtlpLevel::Request)
    return is_otlp_key_among(key, {"resourceSpans", "resourceLogs", "batches"});
  if (level == OtlpLevel::Scope) return is_otlp_key_among(key, {"spans", "logRecords", "logs"});
  return is_otlp_key_among(key, {"scopeSpans", "scopeLogs", "instrumentationLibrarySpans",
                                 "instrumentationLibraryLogs"});
}

/// The fields that a resource or a scope gives its records.
struct Group {
  std::shared_ptr<Fields> fields = std::make_shared<Fields>();
  bool is_known = false;
};

class OtlpSplitter final : public DocumentSplitter, JsonOutline::Visitor {
 public:
  explicit OtlpSplitter(const Input& input) : DocumentSplitter(input) {}

  [[nodiscard]] std::int64_t line() const override { return outline_.line(); }

 private:
  std::size_t parse(std::string_view text, bool is_last) override {
    return outline_.walk(text, is_last, *this);
  }

  [[nodiscard]] bool is_in_message() const {
    return level_ == OtlpLevel::Request || level_ == OtlpLevel::Resource ||
           level_ == OtlpLevel::Scope;
  }

  bool enter(std::string_view key, char first) override {
    if (level_ == OtlpLevel::File && first == '[' && !is_in_array_) return is_in_array_ = true;
    if (level_ == OtlpLevel::Request && is_refused_signal(key)) {
      throw BadCell{"OTLP is read for its spans and logs, not its " + excerpt(key) +
                    "; export those to a file of their own"};
    }
    if (level_ == OtlpLevel::Records || first != (is_in_message() ? '[' : '{')) return false;
    if (is_in_message() && !leads_inward(level_, key)) return false;
    level_ = static_cast<OtlpLevel>(static_cast<int>(level_) + 1);
    if (level_ == OtlpLevel::Request) {
      stray_key_.reset();
      has_signal_ = false;
    }
    if (level_ == OtlpLevel::Resources)
      begin(is_otlp_key(key, "resourceLogs") ? Signal::Logs : Signal::Spans);
    if (level_ == OtlpLevel::Resource) resource_ = {};
    if (level_ == OtlpLevel::Scope) scope_ = {};
    return true;
  }

  void begin(Signal signal) {
    Bindings& bindings = input_.bindings;
    if (!flattener_) {
      bindings.adopt(
          {{"time", "startTimeUnixNano", "endTimeUnixNano", "timeUnixNano", "observedTimeUnixNano"},
           TimeUnit::Nanosecond,
           signal == Signal::Spans ? "name" : "eventName"});
    }
    const bool qualifies = bindings.leads_to_match("attributes") ||
                           bindings.leads_to_match("scope.attributes") ||
                           bindings.leads_to_match("resource.attributes");
    flattener_.emplace(signal, qualifies, [this](std::string_view key, const std::string& name) {
      if (!is_read(key) || !clashes_.insert(name).second) return;
      input_.messenger.warn(line(), fmt::format("{} is the record's own field; to read its "
                                                "attribute of that name, write {}",
                                                excerpt(key), as_written(name)));
    });
    has_signal_ = true;
  }

  void take(std::string_view key, std::string_view json) override {
    if (level_ == OtlpLevel::Records) return take_record(json);
    if (!is_in_message()) throw BadCell{"OTLP has a JSON object here, not " + excerpt(json)};
    const Value value = outline_.parse(json);
    if (value.is_missing()) return;
    if (leads_inward(level_, key)) throw BadCell{excerpt(key) + " must be a JSON array"};
    if (level_ == OtlpLevel::Request) {
      stray_key_ = key;
    } else if (level_ == OtlpLevel::Resource && key == "resource") {
      flattener_->add_resource(value, describe(resource_, key));
    } else if (level_ == OtlpLevel::Scope &&
               is_otlp_key_among(key, {"scope", "instrumentationLibrary"})) {
      flattener_->add_scope(value, describe(scope_, key));
    } else if (value.tag == Tag::List && value.size != 0 && !std::exchange(has_warned_, true)) {
      input_.messenger.warn(line(), "OTLP has no list " + excerpt(key) + " here; it is not read");
    }
  }

  static Fields& describe(Group& group, std::string_view key) {
    if (std::exchange(group.is_known, true)) throw BadCell{excerpt(key) + " is given twice"};
    return *group.fields;
  }

  void take_record(std::string_view json) {
    DocumentRow row{line(), {scope_.fields, resource_.fields}};
    try {
      if (json[0] != '{') throw BadCell{"a record must be a JSON object, not " + excerpt(json)};
      flattener_->add_record(outline_.parse(json), row.fields);
    } catch (const BadCell& bad) {
      row.fault = bad.complaint;
    }
    hold(std::move(row));
    if (resource_.is_known && scope_.is_known) release();
  }

  void leave() override {
    if (level_ == OtlpLevel::File) {
      is_in_array_ = false;
      return;
    }
    if (level_ == OtlpLevel::Scope && !scope_.is_known) flattener_->add_scope({}, *scope_.fields);
    if (level_ == OtlpLevel::Resource || (level_ == OtlpLevel::Scope && resource_.is_known))
      release();
    if (level_ == OtlpLevel::Request && stray_key_ && !has_signal_) {
      throw BadCell{"this object is not OTLP: it has " + excerpt(*stray_key_) +
                    ", and neither 'resourceSpans' nor 'resourceLogs'"};
    }
    level_ = static_cast<OtlpLevel>(static_cast<int>(level_) - 1);
  }

  JsonOutline outline_;
  OtlpLevel level_ = OtlpLevel::File;
  bool is_in_array_ = false;  ///< Of requests.
  bool has_signal_ = false;
  bool has_warned_ = false;
  std::optional<std::string> stray_key_;
  std::optional<OtlpFlattener> flattener_;
  Group resource_;
  Group scope_;
  std::set<std::string> clashes_;
};

/// Passes over spaces and then this character, if it is there.
bool pass(std::string_view& text, char c) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (!text.starts_with(c)) return false;
  text.remove_prefix(1);
  return true;
}

/// The first key of an object, if one starts the text.
std::string_view pass_key(std::string_view& text) {
  if (!pass(text, '{') || !pass(text, '"')) return {};
  const std::string_view key = text.substr(0, text.find('"'));
  text.remove_prefix(key.size());
  return pass(text, '"') && pass(text, ':') ? key : "";
}

}  // namespace

bool starts_like_otlp(std::string_view text) {
  pass(text, '[');
  const std::string_view key = pass_key(text);
  if (!pass(text, '[')) return false;
  if (key != "batches") return leads_inward(OtlpLevel::Request, key) || is_refused_signal(key);
  // That word is too common to be proof.
  const std::string_view inner = pass_key(text);
  return leads_inward(OtlpLevel::Resource, inner) ||
         (inner == "resource" && pass_key(text) == "attributes");
}

std::unique_ptr<Splitter> open_otlp(const Input& input) {
  input.messenger.observe("format", "OTLP JSON");
  return std::make_unique<OtlpSplitter>(input);
}

}  // namespace vigil::trace
