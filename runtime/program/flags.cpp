#include "vigil/program/flags.h"

#include <charconv>
#include <functional>

#include "vigil/trace/format_names.h"
#include "vigil/trace/text/pattern.h"

namespace vigil::program {
namespace {

std::size_t count_in(const std::string& word, std::size_t least, const char* flag,
                     const char* what) {
  std::size_t count = 0;
  const char* end = word.data() + word.size();
  const auto [rest, error] = std::from_chars(word.data(), end, count);
  if (error != std::errc() || rest != end || count < least) {
    throw UsageError(flag + (" " + word) + ": give a number of " + what);
  }
  return count;
}

void add_verdict(report::FailOn& fail_on, const std::string& word) {
  if (word != "vacuous" && word != "inconclusive") {
    throw UsageError("--fail-on " + word + ": give vacuous, inconclusive, or both with a comma");
  }
  (word == "vacuous" ? fail_on.vacuous : fail_on.inconclusive) = true;
}

CLI::Option* add_word(CLI::App& command, const std::string& flag, const std::string& type,
                      const std::string& help,
                      const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(flag, take, help)->type_name(type);
}

char separator_in(const std::string& word) {
  if (word == "tab" || word == "\\t") return '\t';
  if (word == "space") return ' ';
  if (word.size() != 1 || word.find_first_of("\"\r\n") == 0 || (word[0] & 0x80) != 0) {
    throw UsageError("--separator " + word + ": give one ASCII character, or tab or space");
  }
  return word[0];
}

std::size_t bytes_in(const std::string& word) {
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  const std::string unit = CLI::detail::to_lower(word.substr(digits));
  const std::size_t power = unit.empty() ? std::string::npos : std::string("kmg").find(unit[0]);
  const bool ends_well = unit.size() == 1 || unit.ends_with('b');
  if (digits == 0 || digits > 9 || power == std::string::npos || unit.size() > 3 || !ends_well) {
    throw UsageError("--sort-memory " + word + ": give a size, such as 200M or 4G");
  }
  return std::stoull(word) << (10 * (power + 1));
}

void add_format_flag(CLI::App& command, report::Format& format, bool* is_html) {
  const std::string words = is_html != nullptr ? "text|json|junit|html" : "text|json|junit";
  const auto choose = [=, &format](const std::string& word) {
    if (word == "json") {
      format = report::Format::Json;
    } else if (word == "junit") {
      format = report::Format::Junit;
    } else if (word == "html" && is_html != nullptr) {
      *is_html = true;
    } else if (word != "text") {
      throw UsageError("--format " + word + ": choose one of " + words);
    }
  };
  command.add_option_function<std::string>("--format", choose, "The report's form")
      ->type_name(words);
}

}  // namespace

trace::Duration duration_in(const std::string& word, const std::string& flag) {
  const std::optional<trace::Duration> length = trace::parse_duration(word);
  if (!length || length->amount.billionths < 0) {
    throw UsageError(flag + " " + word +
                     ": give a length of time, such as 5s, in one of ns us ms s min h d");
  }
  return *length;
}

void add_dialect_flags(CLI::App& command, trace::ReadOptions& reading) {
  using Word = const std::string&;
  CLI::App& group = *command.add_option_group("How a trace is written");
  trace::Dialect& dialect = reading.dialect;
  add_choice<trace::Format>(group, "--input-format", dialect.layout.format,
                            {trace::kFormatNames.begin(), trace::kFormatNames.end()},
                            "The format, if it is not to be told from the content");
  add_word(group, "--lines", "REGEX", "Split a text log by these named groups", [&](Word word) {
    if (const auto fault = trace::fault_in_pattern(word)) {
      throw UsageError("--lines, at character " + std::to_string(fault->offset + 1) + ": " +
                       fault->message);
    }
    dialect.layout = {trace::Format::Lines, word};
  })->excludes("--input-format");
  group.add_option("--encoding", dialect.encoding, "Such as utf-8, utf-16le or windows-1251")
      ->type_name("NAME");
  add_word(group, "--separator", "CHAR|tab|space", "What stands between the cells of CSV",
           [&](Word word) { dialect.separator = separator_in(word); });
  add_choice<std::optional<char>>(group, "--decimal", dialect.decimal_mark,
                                  {{"point", '.'}, {"comma", ','}},
                                  "The decimal mark; the other one may group thousands");
  add_word(group, "--header-line", "N", "The line of a CSV's header, or 0 for none",
           [&](Word word) {
             dialect.header_line = count_in(word, 0, "--header-line", "a line, such as 3");
           });
  group.add_option("--columns", dialect.columns, "Names for a CSV's columns, in place of its own")
      ->type_name("A,B,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  group.add_option("--time-format", dialect.time_format, "The clock's format, as for strptime")
      ->type_name("FORMAT");
  group.add_option("--time-zone", dialect.zone, "For times that carry none (default: UTC)")
      ->type_name("Europe/Oslo|+02:00");
  add_word(group, "--year", "YEAR", "The first row's, for dates that have none", [&](Word word) {
    const std::size_t year = count_in(word, 1000, "--year", "four digits, such as 2024");
    if (year > 9999) throw UsageError("--year " + word + ": give a number of four digits");
    dialect.year = static_cast<int>(year);
  });
  group.add_flag("--skip-bad-rows", reading.skips_bad_rows, "Count bad rows, and go on");
}

CLI::App& add_row_flags(CLI::App& command, report::Request& request) {
  using Word = const std::string&;
  CLI::App& group = *command.add_option_group("Which rows, in what order");
  trace::ReadOptions& reading = request.reading;
  group.add_flag("--sort", reading.sort, "Sort the rows by time");
  add_word(group, "--sort-memory", "SIZE", "Sort on disk past this size (default 512M)",
           [&](Word word) { reading.sort_memory = bytes_in(word); });
  add_word(group, "--reorder", "DURATION", "Accept rows that come this much late", [&](Word word) {
    reading.reorder = duration_in(word, "--reorder");
  })->excludes("--sort");
  group.add_flag("--merge", request.merge, "Read all the files as one trace, by time");
  group.add_option("--from", reading.choice.from, "Leave out earlier rows")->type_name("TIME");
  group.add_option("--to", reading.choice.to, "Leave out later rows")->type_name("TIME");
  return group;
}

void add_report_flags(CLI::App& command, report::Request& request, std::string& output,
                      bool* is_html) {
  add_choice(command, "--end", request.end, {{"closed", End::Closed}, {"open", End::Open}},
             "Whether the trace is complete, or more rows may come");
  add_format_flag(command, request.format, is_html);
  command.add_option("-o,--output", output, "Write the report to a file")->type_name("FILE");
  command
      .add_option_function<std::string>(
          "--show",
          [&](const std::string& word) {
            request.show = count_in(word, 0, "--show", "violations, such as 10");
          },
          "Explain this many violations of each property (default 3)")
      ->type_name("N");
  add_choice(command, "--explain", request.explains_all, {{"violations", false}, {"all", true}},
             "With all, also show why a ParTraP property holds, scope by scope");
  command.add_flag("--all", request.all, "Write every violation as a line of JSON");
  command.add_flag("--by-key", request.by_key, "Count the violations of each key");
  const auto fail_on = [&](const std::vector<std::string>& words) {
    for (const std::string& word : words) add_verdict(request.fail_on, word);
  };
  command
      .add_option_function<std::vector<std::string>>("--fail-on", fail_on,
                                                     "Exit with 1 on these too")
      ->type_name("vacuous,inconclusive")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_flag("--fail-fast", request.fail_fast, "Stop at the first violation");
  const auto threads = [&](const std::string& word) {
    request.threads = count_in(word, 1, "--threads", "threads, such as 4");
    request.reading.threads = request.threads;
  };
  command
      .add_option_function<std::string>("--threads", threads,
                                        "Use this many threads (default: one a core)")
      ->type_name("N");
  command.footer("Exit status: 0 nothing is violated, 1 something is, 2 an input is wrong.");
}

}  // namespace vigil::program
