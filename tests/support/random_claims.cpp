#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "support/claim_writer.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"

namespace vigil::testing {
namespace {

/// Writes one claim whose events are joined on the same keys, but for a twist now and then.
class StreamingClaim {
 public:
  StreamingClaim(ClaimWriter& writer, Random& random)
      : writer_(writer), random_(random), has_twists_(random.one_in(3)) {
    keys_ = random.pick<std::vector<std::string>>({{},
                                                   {},
                                                   {"k"},
                                                   {"k"},
                                                   {"k"},
                                                   {"k", "j"},
                                                   {"k", "j"},
                                                   {"n", "k"},
                                                   {"n"},
                                                   {"i", "mode"},
                                                   {"name"},
                                                   {"held"},
                                                   {"pos.at.k"}});
  }

  std::string write(int depth) && {
    switch (random_.between(0, 11)) {
      case 0: return before_each_over_anything(depth);
      case 1: return still_in_force();
      case 2: return absent_set();
      default: break;
    }
    std::string text;
    if (random_.one_in(5)) {
      text = "after first " + event() + ", ";
      if (!twists()) joined_.clear();
    }
    text += scope();
    return text + pattern();
  }

 private:
  std::string scope() {
    const std::int64_t form = random_.between(0, 9);
    if (form < 3) return "";
    if (form < 6) {
      const std::string words =
          writer_.expand("$within") + (form == 3 ? "after first " : "after each ");
      return words + event() + ", ";
    }
    if (form == 6) return "before first " + event() + ", ";
    const bool is_since = form != 7;
    std::string text = (is_since ? "since " : "between ") + event();
    text += (is_since ? " until " : " and ") + event() + ", ";
    if (is_since || !twists()) joined_.pop_back();
    return text;
  }

  std::string pattern() {
    const std::int64_t form = random_.between(0, 8);
    if (form < 4) {
      const std::string verb = writer_.expand(form < 2 ? "absence_of " : "occurrence_of $count");
      return verb + event();
    }
    if (form == 4) {
      std::string text = writer_.expand("$within") + "before each ";
      text += event();
      return text + ", absence_of " + event();
    }
    const std::string verb = random_.pick({" followed_by ", " preceded_by ", " prevents "});
    std::string text = event();
    text += verb + event();
    if (random_.one_in(2)) return text;
    return text + writer_.expand(verb == " prevents " ? " for $delay" : " within $delay");
  }

  std::string before_each_over_anything(int depth) {
    std::string text = writer_.expand("$within") + "before each ";
    text += event();
    return text + ", " + writer_.claim({ClaimWriter::Sort::Row}, depth - 1, 2);
  }

  /// Something has begun, and has not ended since it last began.
  std::string still_in_force() {
    std::string text = writer_.expand("$within") + "before each ";
    text += event();
    text += ", (occurrence_of " + event();
    joined_.pop_back();
    text += ") and (after last " + event();
    return text + ", absence_of " + event() + ")";
  }

  std::string absent_set() {
    std::string members;
    std::vector<std::string> conditions;
    for (int i = random_.pick({2, 2, 2, 3}); i > 0; --i) {
      members += (members.empty() ? "" : ", ") + member(conditions);
    }
    return "absence_of set(" + members + ")" + where(conditions);
  }

  std::string event() {
    std::vector<std::string> conditions;
    const std::string text = member(conditions);
    return "(" + text + where(conditions) + ")";
  }

  std::string member(std::vector<std::string>& conditions) {
    const std::string own = ClaimWriter::name_of(variables_++);
    if (random_.one_in(3)) conditions.push_back(writer_.filter(own));
    if (!joined_.empty()) join(own, conditions);
    joined_.push_back(own);
    return writer_.expand("$type ") + own;
  }

  void join(const std::string& own, std::vector<std::string>& conditions) {
    for (const std::string& key : keys_) {
      if (twists()) continue;
      std::string left = own + "." + (twists() ? sibling_of(key) : key);
      std::string right = random_.pick(joined_) + "." + key;
      if (random_.one_in(3)) std::swap(left, right);
      conditions.push_back(left + " == " + right);
    }
    if (twists()) {
      const std::string other = random_.pick(joined_);
      conditions.push_back(random_.one_in(3) ? writer_.filter(other)
                                             : own + writer_.expand(".m $order ") + other + ".m");
    }
  }

  /// Another field of the same kind.
  static std::string sibling_of(const std::string& key) {
    if (key == "k") return "j";
    if (key == "j" || key == "pos.at.k") return "k";
    if (key == "name" || key == "mode") return key == "name" ? "mode" : "name";
    return "m";
  }

  static std::string where(const std::vector<std::string>& conditions) {
    std::string text;
    for (const std::string& condition : conditions) {
      text += (text.empty() ? " where " : " and ") + condition;
    }
    return text;
  }

  bool twists() { return has_twists_ && random_.one_in(4); }

  ClaimWriter& writer_;
  Random& random_;
  bool has_twists_;
  std::vector<std::string> keys_;
  std::vector<std::string> joined_;  ///< The variables that the next event may be joined to.
  std::size_t variables_ = 0;
};

}  // namespace

std::string random_claims(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  ClaimWriter writer(random);
  std::string text = ClaimWriter::kDeclarations;
  for (int i = 0; i < options.properties; ++i) {
    const std::string name = "P" + std::to_string(i);
    const auto depth = static_cast<int>(random.between(1, options.depth));
    const int power = random.pick({2, 3, 3, 4});
    text += "property " + name + ": " + writer.claim({}, depth, power) + ";\n";
    // References to references would grow without bound.
    if (i < 3) writer.remember(name, power);
  }
  return text;
}

std::string random_streaming_claims(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  ClaimWriter writer(random);
  std::string text = ClaimWriter::kDeclarations;
  for (int i = 0; i < options.properties; ++i) {
    text += "property P" + std::to_string(i) + ": ";
    text += StreamingClaim(writer, random).write(options.depth) + ";\n";
  }
  return text;
}

}  // namespace vigil::testing
