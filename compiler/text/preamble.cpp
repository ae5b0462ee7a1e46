#include "vigil/text/preamble.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/automata/print/terms.h"
#include "vigil/automata/words.h"
#include "vigil/check/stages.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/syntax/scan.h"
#include "vigil/text/read.h"
#include "vigil/trace/names.h"

namespace vigil::text {
namespace {

using syntax::Layout;

enum class Option : std::uint8_t { Set, Time, TimeUnit, Event, Where, Feature };
constexpr automata::words::List<6> kOptions{"set",   "time",  "time_unit",
                                            "event", "where", "feature"};

void read_option(Cursor& in, check::Options& options) {
  const Token& keyword = in.peek();
  const auto option = in.one_of<Option>(kOptions);
  const Token& value = in.expect(Token::Kind::String, "a \"string\"");
  const auto set_once = [&](auto& slot, const auto& given) {
    if (slot) fail(keyword.span, fmt::format("the option '{}' is given twice", keyword.text));
    slot = given;
  };
  if (option == Option::Time) set_once(options.time, value.text);
  if (option == Option::Event) set_once(options.event, value.text);
  if (option == Option::Where) set_once(options.where, value.text);
  if (option == Option::Feature) options.features.push_back(value.text);
  if (option == Option::TimeUnit) {
    set_once(options.time_unit, trace::parse_time_unit(value.text));
    if (!options.time_unit) fail(value.span, "the units are ns us ms s min h d");
  }
  if (option == Option::Set) {
    const std::size_t sign = value.text.find('=');
    if (sign == std::string::npos) fail(value.span, "expected \"NAME=VALUE\"");
    options.settings.emplace_back(value.text.substr(0, sign), value.text.substr(sign + 1));
  }
}

/// Its tokens, on their lines, with no comment and no empty line.
std::string block_of(const Source& spec, Layout layout) {
  std::string text;
  std::uint32_t end = 0;
  std::size_t margin = 0;
  for (const syntax::Token& token : syntax::scan(spec, layout)) {
    if (token.span.begin == token.span.end) continue;
    const std::string_view gap = spec[{std::min(end, token.span.begin), token.span.begin}];
    const std::size_t line = gap.find_last_of("\r\n") + 1;
    if (text.empty()) margin = gap.size() - line;
    if (text.empty() || line > 0) {
      text.append("\n  ").append(std::max(gap.size() - line, margin) - margin, ' ');
    } else if (!gap.empty()) {
      text += ' ';
    }
    text += token.text;
    end = token.span.end;
  }
  if (text.empty()) return "";
  const char* kind = layout == Layout::Entries ? "partrap " : layout == Layout::Bare ? "bare " : "";
  return fmt::format("spec {}{{{}\n}}\n", kind, text);
}

}  // namespace

Preamble read_preamble(Cursor& cursor) {
  Preamble preamble;
  for (; cursor.take("option"); cursor.end_line()) read_option(cursor, preamble.options);
  if (!cursor.take("spec")) return preamble;
  if (cursor.take("partrap")) {
    preamble.embedding.layout = Layout::Entries;
  } else if (cursor.take("bare")) {
    preamble.embedding.layout = Layout::Bare;
  }
  const Span braced = cursor.expect(Token::Kind::Braced, "'{'").span;
  preamble.embedding.spec = {braced.begin + 1, braced.end - 1};
  cursor.end_line();
  return preamble;
}

check::Options overridden(check::Options own, const check::Options& given) {
  for (const auto& setting : given.settings) {
    std::erase_if(own.settings, [&](const auto& old) {
      return trace::fold_name(old.first) == trace::fold_name(setting.first);
    });
  }
  own.settings.insert(own.settings.end(), given.settings.begin(), given.settings.end());
  if (given.time) own.time = given.time;
  if (given.time_unit) own.time_unit = given.time_unit;
  if (given.event) own.event = given.event;
  if (given.where) own.where = given.where;
  if (!given.features.empty()) own.features = given.features;
  own.allow_python = given.allow_python;
  return own;
}

std::string to_string(const Preamble& preamble, const Source& source) {
  const check::Options& options = preamble.options;
  std::string text;
  const auto add = [&](Option option, std::string_view value) {
    text += fmt::format("option {} {}\n", kOptions.at(logic::index(option)),
                        automata::as_string(value));
  };
  for (const auto& [name, value] : options.settings) add(Option::Set, name + "=" + value);
  if (options.time) add(Option::Time, *options.time);
  if (options.time_unit) add(Option::TimeUnit, symbol(*options.time_unit));
  if (options.event) add(Option::Event, *options.event);
  if (options.where) add(Option::Where, *options.where);
  for (const std::string& name : options.features) add(Option::Feature, name);
  return text +
         block_of({"", std::string(source[preamble.embedding.spec])}, preamble.embedding.layout);
}

std::string preamble_of(const Source& source, const check::Options& options) {
  const auto size = static_cast<std::uint32_t>(source.text.size());
  const Span spec{0, source.appendix ? source.appendix->begin : size};
  return to_string({options, {spec, check::layout_of(source, options)}}, source);
}

}  // namespace vigil::text
