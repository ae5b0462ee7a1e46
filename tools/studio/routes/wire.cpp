#include "vigil/studio/routes/wire.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

const char* word_for(Failure::Code code) {
  switch (code) {
    case Failure::Code::Request: return "request";
    case Failure::Code::Forbidden: return "forbidden";
    case Failure::Code::Missing: return "missing";
    case Failure::Code::Changed: return "changed";
    case Failure::Code::Large: return "large";
    case Failure::Code::Busy: return "busy";
    default: return "failed";
  }
}

std::string json_escaped(const std::string& text) {
  const std::string quoted = dumped(text);
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

Form::Form(const Request& request)
    : whole_(std::make_shared<Json>(Json::parse(request.body, nullptr, false))),
      object_(whole_.get()) {
  if (!object_->is_object()) throw Failure(Failure::Code::Request, "the body is no JSON object");
}

const Json& Form::member(const char* name, bool (Json::*is_right)() const noexcept,
                         const char* wanted) const {
  const auto found = object_->find(name);
  if (found == object_->end() || !((*found).*is_right)()) {
    throw Failure(Failure::Code::Request, fmt::format("'{}' must be {}", name, wanted));
  }
  return *found;
}

bool Form::has(const char* name) const {
  return object_->contains(name) && !object_->at(name).is_null();
}

std::string Form::text(const char* name) const {
  return member(name, &Json::is_string, "a string");
}

std::optional<std::string> Form::optional_text(const char* name) const {
  return has(name) ? std::optional(text(name)) : std::nullopt;
}

std::vector<std::string> Form::texts(const char* name) const {
  const Json& list = member(name, &Json::is_array, "a list");
  if (!std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_string))) {
    throw Failure(Failure::Code::Request, fmt::format("'{}' must hold strings", name));
  }
  return list;
}

std::int64_t Form::count(const char* name) const {
  const std::uint64_t value = member(name, &Json::is_number_unsigned, "a whole number, from 0");
  return static_cast<std::int64_t>(std::min(value, std::uint64_t{1} << 53));
}

bool Form::truth(const char* name) const {
  return member(name, &Json::is_boolean, "true or false");
}

double Form::number(const char* name) const { return member(name, &Json::is_number, "a number"); }

Form Form::part(const char* name) const {
  return {whole_, member(name, &Json::is_object, "an object")};
}

std::vector<Form> Form::parts(const char* name) const {
  std::vector<Form> forms;
  for (const Json& item : member(name, &Json::is_array, "a list")) forms.push_back({whole_, item});
  return forms;
}

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string with_names_of(const std::vector<Trace>& traces, std::string json) {
  for (const Trace& trace : traces) {
    if (!trace.is_temporary) continue;
    const std::string path = json_escaped(trace::printable(trace.path));
    const std::string name = json_escaped(trace.name);
    for (std::size_t at = 0; (at = json.find(path, at)) != std::string::npos; at += name.size()) {
      json.replace(at, path.size(), name);
    }
  }
  return json;
}

Reply reply_for(const Failure& failure) {
  return {static_cast<int>(failure.code),
          dumped({{"code", word_for(failure.code)}, {"message", failure.what()}})};
}

}  // namespace vigil::studio
