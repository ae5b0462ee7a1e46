#include "support/random_trace.h"

#include <array>
#include <string_view>

#include "support/random_grammar.h"
#include "support/random_numbers.h"
#include "support/time_column.h"

namespace vigil::testing {
namespace {

/// A two-state Markov chain, which now and then takes on another character.
class Signal {
 public:
  bool next(Random& random, bool sparse) {
    if (mean_run_[0] == 0 || random.one_in(500)) {
      for (int& rows : mean_run_) rows = random.pick({1, 1, 2, 2, 3, 8, 8, 30, 100, 400});
      if (sparse) mean_run_ = {random.pick({20, 60, 150}), random.pick({1, 1, 1, 2, 70})};
      on_ = random.between(1, mean_run_[0] + mean_run_[1]) > mean_run_[0];
    } else if (random.one_in(mean_run_[on_ ? 1 : 0])) {
      on_ = !on_;
    }
    return on_;
  }

 private:
  std::array<int, 2> mean_run_{};  ///< While off, and while on.
  bool on_ = false;
};

/// A few keys that recur, in turn or in bursts, and some that come once.
class KeyColumns {
 public:
  static constexpr std::string_view kHeader = "host,port,zone,";

  explicit KeyColumns(std::uint64_t seed) : random_(~seed) {
    hosts_ = random_.pick({1, 2, 3, 3, 5, 9});
    first_host_ = random_.between(0, std::ssize(kHosts) - 1);
    change_odds_ = random_.pick({1, 1, 2, 8});
    stranger_odds_ = random_.pick({3, 20, 20, 1000});
  }

  std::string next_cells() {
    if (cells_.empty() || random_.one_in(change_odds_)) {
      cells_ = host() + ",";
      cells_ += random_.pick({"80", "80", "80", "80", "443", "443", "080", "-1", ""});
    }
    const char* zone = random_.one_in(4) ? random_.pick({"north", "south", "west"}) : "";
    return cells_ + "," + zone + ",";
  }

 private:
  static constexpr std::array kHosts{"a",
                                     "A",
                                     "sixteen-bytes-16",
                                     "\"a,80\"",
                                     "\xC3\x89t\xC3\xA9",
                                     "sixteen-bytes-16+",
                                     "\"b \"\"c\"\"\"",
                                     "a-name-that-is-far-longer-1",
                                     "a-name-that-is-far-longer-2"};

  std::string host() {
    if (random_.one_in(12)) return "";
    if (random_.one_in(stranger_odds_)) {
      return (random_.one_in(2) ? "n" : "a-host-that-comes-once-") + std::to_string(++strangers_);
    }
    return kHosts[(first_host_ + random_.between(1, hosts_)) % kHosts.size()];
  }

  Random random_;
  std::int64_t hosts_ = 0;
  std::int64_t first_host_ = 0;
  int change_odds_ = 0;
  int stranger_odds_ = 0;
  int strangers_ = 0;
  std::string cells_;
};

Grammar cell_grammar() {
  Grammar grammar;
  grammar.add("gap", {"", "", "NA", "null", "NaN"});
  grammar.add("small", {"0", "0", "1", "1", "2", "2", "3", "7", "63", "-1", "-2", "-7"});
  grammar.add("large", {"9007199254740991", "9007199254740992", "9007199254740993",
                        "-9007199254740993", "9223372036854775806", "9223372036854775807",
                        "-9223372036854775807", "-9223372036854775808", "4611686018427387904",
                        "3037000499", "3037000500", "4294967296"});
  grammar.add("real",
              {"0.0", "-0.0", "0.1", "0.5", "1.0", "2.0", "-2.5", "1e-320", "1e308", "-1e308",
               "9007199254740992.0", "9223372036854775808.0", "-9223372036854775808.0", "1e19"});
  grammar.add("int", {"$small", "$small", "$small", "$large", "$large", "$gap"});
  grammar.add("float", {"$real", "$real", "$real", "$small", "$large", "$gap"});
  grammar.add("number", {"$int", "$int", "$float"});
  grammar.add("bool", {"true", "false", "1", "0", "Yes", "off", "$gap"});
  grammar.add("word", {"a", "a", "ab", "b", "abab", "NA", "1", "\xC3\xA9", "a\xC3\xA9",
                       "a longer piece of text", "a longer piece of texT"});
  grammar.add("text", {"$word", "$word", "$word", "$word", "\"a,\"\"b\"\"\"", ""});
  grammar.add("loose", {"1", "1.0", "0", "true", "false", "a", "NA", "nan", ""});

  // A list is a JSON array in a quoted cell, so its own quotes are doubled.
  grammar.add("part", {"$small", "$small", "$small", "$real", "$large"});
  grammar.add("list", {"\"[$part,$part]\"", "\"[$part,$part]\"", "\"[$part,$part,$part]\"",
                       "\"[1,2]\"", "\"[1.0,2]\"", "\"[$part,null]\"", "[]", ""});
  grammar.add("item", {"$part", "1", "null", "true", "false", "\"\"$word\"\"", "\"\"NA\"\""},
              {"$item", "$item", "$item", "[$item]", "{\"\"a\"\":$item}",
               "{\"\"b\"\":\"\"a\"\",\"\"a\"\":$item}"});
  grammar.add("mixed", {"\"[$item,$item,$item]\"", "\"[$item,$item]\"", "\"[1,null]\"", ""});
  grammar.add("words", {"\"[\"\"$word\"\",\"\"$word\"\"]\"", "\"[1,null,true]\"", "[]", ""});
  grammar.add("flags", {"\"[true,0,\"\"$bool\"\"]\"", "\"[\"\"$bool\"\",null]\"", ""});
  grammar.add("grid", {"\"[[$part],[],[$part,$part]]\"", "\"[null,[\"\"$number\"\"]]\"", ""});
  grammar.add("tiny", {"", "0", "1", "-1", "3", "-128", "127"});
  grammar.add("byte", {"", "", "0", "1", "2", "255"});
  grammar.add("wide", {"", "0", "3", "7", "3037000500", "4294967295"});
  grammar.add("single", {"", "0", "0.1", "0.5", "3", "16777217"});
  grammar.add("mode", {"", "a", "ab", "1"});
  grammar.add("gear", {"", "", "a", "b", "NA"});
  return grammar;
}

}  // namespace

std::string random_signals(std::uint64_t seed, const TraceOptions& options) {
  Random random(seed ^ kTraceStream);
  TimeColumn time(options.clock, random);
  KeyColumns keys(seed);
  std::array<Signal, 4> signals;
  const bool has_gaps = random.one_in(4);

  std::string text = time.header().append(KeyColumns::kHeader) + "p,q,r,s,x\n";
  std::string x;
  for (std::int64_t row = 0; row < options.rows; ++row) {
    text += time.next_cell(random) + keys.next_cells();
    for (Signal& signal : signals) {
      const bool on = signal.next(random, options.sparse);
      if (!has_gaps || !random.one_in(50)) text += on ? '1' : '0';
      text += ',';
    }
    if (row == 0 || !options.sparse || random.one_in(30)) {
      x = random.one_in(8) ? "" : std::to_string(random.between(0, 5));
    }
    text += x + '\n';
  }
  return text;
}

std::string random_values(std::uint64_t seed, const TraceOptions& options) {
  constexpr std::string_view kHeader =
      "x,y,i,j,f,g,b,c,word,label,name,one,other,u,v,mixed,tiny,byte,wide,single,mode,gear,"
      "words,flags,grid\n";
  constexpr std::string_view kRow =
      "$number,$number,$int,$int,$float,$float,$bool,$bool,$text,$text,$text,$loose,$loose,"
      "$list,$list,$mixed,$tiny,$byte,$wide,$single,$mode,$gear,$words,$flags,$grid\n";
  Random random(seed ^ kTraceStream);
  TimeColumn time(options.clock, random);
  KeyColumns keys(seed);
  const Grammar grammar = cell_grammar();

  std::string text = time.header().append(KeyColumns::kHeader).append(kHeader);
  for (std::int64_t row = 0; row < options.rows; ++row) {
    text += time.next_cell(random) + keys.next_cells();
    text += grammar.expand(kRow, 2, random);
  }
  return text;
}

}  // namespace vigil::testing
