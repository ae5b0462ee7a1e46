#include "mine_flags.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <optional>

#include "vigil/mine_rule/names.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

[[noreturn]] void refuse_mining_word(const std::string& flag, const std::string& word,
                                     const std::string& advice) {
  throw program::UsageError(flag + " " + trace::printable(word) + ": " + advice);
}

template <class Number>
std::optional<Number> mining_number(const std::string& word) {
  Number number{};
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

template <class Target>
void add_mining_count(Command command, const std::string& flag, Target& target,
                      const std::string& help) {
  const auto take = [flag, &target](const std::string& word) {
    const auto count = mining_number<std::uint64_t>(word);
    if (!count) refuse_mining_word(flag, word, "give a whole number, such as 10");
    target = count.value_or(0);
  };
  command.add_word(flag, take, "N", help);
}

struct MeasureRange {
  double least;
  double most;
  const char* advice;
};

/// It takes `0.95`, `0,95` or `95%`.
template <class Target>
void add_mining_measure(Command command, const std::string& flag, Target& target,
                        MeasureRange range, const std::string& value, const std::string& help) {
  const auto take = [flag, range, &target](const std::string& word) {
    std::string digits = word;
    std::ranges::replace(digits, ',', '.');
    if (digits.ends_with('%')) digits.replace(digits.size() - 1, 1, "e-2");
    const double number = mining_number<double>(digits).value_or(NAN);
    if (std::isnan(number) || number < range.least || number > range.most) {
      refuse_mining_word(flag, word, range.advice);
    }
    target = number;
  };
  command.add_word(flag, take, value, help);
}

std::vector<std::string> mining_list(const std::string& flag, const std::string& word) {
  std::vector<std::string> items;
  for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
    end = word.find(',', begin);
    const std::string item = word.substr(begin, end - begin);
    const std::size_t first = item.find_first_not_of(' ');
    if (first == std::string::npos) refuse_mining_word(flag, word, "give names, parted by commas");
    items.push_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
  }
  return items;
}

void add_mining_fields(Command command, const std::string& flag, std::vector<std::string>& target,
                       const std::string& help) {
  const auto take = [flag, &target](const std::string& word) {
    std::ranges::move(mining_list(flag, word), std::back_inserter(target));
  };
  command.add_words(flag, take, "FIELD,...", help);
}

void take_mining_margin(const std::string& word, mine::Options& options) {
  if (word.ends_with('%')) {
    options.margin = mining_number<double>(word.substr(0, word.size() - 1)).value_or(-1) / 100;
    if (options.margin >= 0 && options.margin <= 10) return;
  } else if (const std::optional<trace::Duration> length = trace::parse_duration(word)) {
    trace::Int128 count = length->amount.billionths;
    if (length->unit && count >= 0 && count <= INT64_MAX) {
      count = count * nanoseconds_in(*length->unit) / trace::Decimal::kOne;
    }
    if (count >= 0 && count <= INT64_MAX) {
      options.margin_time = {static_cast<std::int64_t>(count), -9, length->unit.has_value()};
      return;
    }
  }
  refuse_mining_word("--margin", word,
                     "give a share up to 1000%, such as 10%, or a duration, such as 50ms");
}

void add_mining_bounds(Command group, mine::Options& options) {
  const auto take_kinds = [&options](const std::string& word) {
    for (const std::string& kind : mining_list("--kinds", word)) {
      const std::vector<mine::Form> forms = mine::forms_named(kind);
      if (forms.empty()) {
        refuse_mining_word("--kinds", kind,
                           "choose among rows, same-row, next-row, temporal, response, precedence, "
                           "absence, alternation, once, duration and recurrence");
      }
      std::ranges::copy(forms, std::back_inserter(options.forms));
    }
  };
  group.add_words("--kinds", take_kinds, "KIND,...",
                  "Only these: rows, temporal, next-row, response, duration and so on");
  add_mining_fields(group, "--target", options.targets, "Only rules that conclude on these fields");
  add_mining_count(group, "--min-support", options.min_support, "Met at least this often");
  add_mining_measure(group, "--min-confidence", options.min_confidence,
                     {0.5, 1, "give a share from 0.5 to 1, such as 0.95 or 95%"}, "SHARE",
                     "Met on at least this share of triggers (default 1)");
  add_mining_measure(group, "--min-lift", options.min_lift,
                     {0, 1e18, "give a number that is not negative, such as 1.5"}, "RATIO",
                     "Met at least this many times as often as by chance");
  add_mining_measure(group, "--min-leverage", options.min_leverage,
                     {0, 1, "give a share from 0 to 1, such as 0.01 or 1%"}, "SHARE",
                     "Met on at least this share of rows beyond chance");
  group.add_number("--max-conditions", options.max_conditions, 1, 8,
                   "Before a rule's conclusion (default 3)");
  group.add_word(
      "--margin", [&options](const std::string& word) { take_mining_margin(word, options); },
      "10%|DURATION", "Loosen each time bound by this much");
  add_mining_count(group, "--seed", options.seed, "For whatever is drawn at random (default 1)");
}

void add_mining_roles(Command group, MineFlags& flags) {
  mine::RoleOptions& roles = flags.request.load.roles;
  const auto take_key = [&roles](const std::string& word) {
    roles.finds_keys = false;
    if (word != "none") roles.keys.push_back(mining_list("--key", word));
  };
  group.add_words("--key", take_key, "FIELD,...|none",
                  "What parts the rows into cases (default: detected)");
  add_mining_fields(group, "--ignore", roles.ignored, "Leave these fields out");
  add_mining_fields(group, "--keep", roles.kept, "Mine these, whatever they look like");
  group.add("--time", flags.spec.time, "FIELD|rows", "The clock");
  group.add("--time-unit", flags.spec.time_unit, "ns|us|ms|s|min|h|d",
            "The unit of the clock's numbers");
  group.add("--event", flags.spec.event, "FIELD", "The field that names a row's event");
}

void add_mining_rows(Command group, MineFlags& flags) {
  trace::ReadOptions& reading = flags.request.load.reading;
  group.add_switch("--sort", reading.sort, "Sort the rows by time, with no note");
  group.add("--from", reading.choice.from, "TIME", "Leave out earlier rows");
  group.add("--to", reading.choice.to, "TIME", "Leave out later rows");
  group.add("--where", flags.spec.where, "CONDITION",
            "Leave out the rows on which this does not hold");
}

}  // namespace

void add_flags(Command command, MineFlags& flags) {
  command.add("traces", flags.traces, "TRACE", "Files, folders, or -");
  command.add("--validate", flags.validation, "TRACE...",
              "Test the rules on these traces, and mine again");
  const auto take_top = [&flags](const std::string& word) {
    flags.top = word == "all" ? mine::Miner::kAll : mining_number<std::size_t>(word).value_or(0);
    if (flags.top == 0) refuse_mining_word("--top", word, "give a number of rules above 0, or all");
  };
  command.add_word("--top", take_top, "N|all", "Write this many rules (default 20)");
  add_mining_count(command, "--show", flags.show,
                   "Show this many rows that break each rule (default 3)");
  command.add_choice("--format", flags.json, {{"text", false}, {"json", true}},
                     "A specification, or JSON");
  command.add("-o,--output", flags.output, "FILE", "Write it to a file");
  command.add_number("--threads", flags.request.options.threads, 1, 1 << 16,
                     "Use this many threads (default: one a core)");
  add_flags(command, flags.run);
  add_mining_bounds(command.add_group("Which rules"), flags.request.options);
  add_mining_roles(command.add_group("What the fields are for"), flags);
  add_mining_rows(command.add_group("Which rows"), flags);
  add_flags(command, flags.against, flags.spec);
  command.add_dialect_flags(flags.request.load.reading);
}

}  // namespace vigil::cli
