// Prints a source's rows, notices and error as lines of JSON. Its argument is a JSON object of
// settings; with `restart`, each batch is read by a new source from the last one's mark.
#include <iostream>
#include <nlohmann/json.hpp>

#include "vigil/prometheus/source.h"

namespace {

using nlohmann::json;
using namespace vigil;

json json_of(Value value) {
  switch (value.tag) {
    case Tag::Int: return value.integer;
    case Tag::Float: return value.real;
    case Tag::Text: return value.text();
    default: return nullptr;
  }
}

void print(const trace::Batch& batch, const trace::TimeBase& base) {
  for (std::size_t row = 0; row < batch.size; ++row) {
    json cells{json::parse(format_time(base, batch.times[row]))};
    for (const trace::Column& column : batch.columns) cells.push_back(json_of(column[row]));
    std::cout << json{{"row", cells}, {"line", batch.lines[row]}} << '\n';
  }
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const json settings = json::parse(argv[1]);
  prometheus::Request request{settings["url"]};
  for (const std::string query : settings["queries"]) {
    request.queries.push_back(prometheus::parse_query(query));
  }
  request.step = trace::parse_duration(settings["step"].get<std::string>());
  live::Terms terms{.follows = false};
  for (const std::string field : settings["fields"]) terms.schema.fields.push_back({field});
  terms.reading.choice = {settings["from"].get<std::string>(), settings["to"].get<std::string>()};
  terms.reading.batch_rows = settings.value("batch_rows", terms.reading.batch_rows);
  terms.reading.notify = [](const trace::Notice& notice) {
    std::cout << json{{"notice", notice.message}} << '\n';
  };
  if (settings.contains("mark")) terms.resumption = {{}, settings["mark"].dump()};
  try {
    std::unique_ptr<live::Source> source = open_source(request, terms);
    while (const trace::Batch* batch = source->next()) {
      print(*batch, source->time_base());
      if (!settings.contains("restart")) continue;
      terms.resumption = {source->time_base(), source->mark()};
      source = open_source(request, terms);
    }
    std::cout << json{{"mark", json::parse(source->mark())}} << '\n';
  } catch (const trace::Error& error) {
    std::cout << json{{"error", error.what()}} << '\n';
  }
}
