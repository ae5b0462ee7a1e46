// What a check found, for a page to draw: the JSON that web/src/model.ts describes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/report/check_all.h"
#include "vigil/trace/reader.h"

namespace vigil::view {

/// A trace, which is read more than once.
struct Input {
  std::string path;
  /// Gives the same rows each time. Throws trace::Error.
  std::function<std::unique_ptr<trace::Reader>(const trace::Schema&, const trace::ReadOptions&)>
      open;
  std::vector<std::string> files = {};  ///< Those that it is merged from.
};

/// Whether it is standard input, a pipe or the like.
bool is_read_once(const std::string& path);

/// A file, or standard input for `-`. What cannot be read twice is copied to a temporary file.
Input file_input(const std::string& path);
Input text_input(const std::string& name, std::shared_ptr<const std::string> text);
/// Regular files as one trace, by time.
Input merged_input(const std::vector<std::string>& paths);

/// Times as the page has them: distances from Clock.origin.
struct Window {
  double from = 0;
  double to = 0;
};

struct Options {
  End end = End::Closed;
  trace::ReadOptions reading = {};  ///< Its `notify` hears each notice once.
  pipeline::Options compile = {};   ///< Give `input_bytes`, or small traces wait for tuning.
  std::size_t show = 10;            ///< Violations that are explained, for a property and a trace.
  std::size_t slices = 4000;        ///< About the most for a trace.
  std::size_t bytes = 2'400'000;    ///< The JSON gets fewer slices and violations to fit in this.
  std::optional<Window> window = std::nullopt;
  std::optional<std::string> key = std::nullopt;  ///< As PropertyView.keys has it.
  bool by_key = true;  ///< Gives PropertyView.keys, which takes memory for each key that fails.
  report::FailOn fail_on = {};
  /// Asked between batches. If it says so, Cancelled is thrown.
  std::function<bool()> is_cancelled = {};
};

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

struct Page {
  /// Valid UTF-8 with no `<`, `>`, `&`, U+2028 or U+2029, so it can stand in a script element.
  std::string json;
  std::string title;
  std::string text;                 ///< The text report, for a reader without script.
  std::vector<std::string> errors;  ///< Of the traces that have one. The JSON has them too.
  report::Status status{};
};

/// `compile` has no warm-up. The specification's functions must have their code. With no input, the
/// page has only the properties.
Page make_page(const logic::Spec& spec, const std::vector<Input>& inputs, const Options& options);

/// One self-contained document. Throws std::runtime_error in a build without vigil::web's pages.
std::string as_html(const Page& page);

}  // namespace vigil::view
