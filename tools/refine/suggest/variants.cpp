#include "vigil/refine/suggest/variants.h"

#include <utility>

#include "vigil/refine/suggest/phrase.h"
#include "vigil/syntax/parse.h"

namespace vigil::refine {
namespace {

using Blank = Variant::Blank;

/// Whether `After Q` asks all that `After Q until R` does. A window opens at every Q in both.
bool may_be_closed(const Phrase& phrase) {
  return holds_on_prefixes(phrase) && phrase.pattern != Phrase::Pattern::Precedence;
}

class SentenceVariants {
 public:
  SentenceVariants(Phrase phrase, const syntax::Property& property, const syntax::File& file)
      : phrase_(std::move(phrase)), property_(property), file_(file) {}

  std::vector<Variant> weaker(const Landmarks& landmarks) && {
    if (property_.probability) {
      // These keep the triggers, so the share can only grow.
      if (has_least_share() && is_conditional()) weaken_pattern();
      return std::move(variants_);
    }
    weaken_pattern();
    const std::string share = "with a probability of at least " + blank() + "%";
    if (phrase_.hides_trigger) {
      variants_.push_back({syntax::one_line(file_, property_.span) + " " + share,
                           "allows some failures", Blank::Percent, Kind::Plain, true});
      return std::move(variants_);
    }
    if (pattern() != LongRun) {
      add("allows some failures", Blank::Percent, [&](Phrase& p) { p.probability = share; });
    }
    narrow_scope(landmarks);
    return std::move(variants_);
  }

  std::vector<Variant> stronger() && {
    if (!property_.probability) {
      strengthen_pattern();
      widen_scope();
    } else if (has_least_share() && pattern() != LongRun) {
      add("allows no failure", Blank::None, [](Phrase& p) { p.probability.clear(); });
    }
    return std::move(variants_);
  }

 private:
  using enum Phrase::Pattern;
  using Scope = Phrase::Scope;
  using Kind = Variant::Kind;

  static std::string blank() { return {kBlank}; }
  [[nodiscard]] Phrase::Pattern pattern() const { return phrase_.pattern; }
  [[nodiscard]] bool is_timed() const { return !phrase_.time.empty(); }
  [[nodiscard]] bool is_conditional() const { return pattern() >= Precedence; }
  [[nodiscard]] bool has_least_share() const {
    return property_.probability->relation >= syntax::Probability::Relation::AtLeast;
  }
  /// An empty stretch meets `always`, but nothing that is asked of its first row.
  [[nodiscard]] bool may_be_empty() const { return phrase_.scope == Scope::Before; }

  template <class Edit>
  void add(std::string why, Blank blank, Edit edit, Kind kind = Kind::Plain) {
    Phrase changed = phrase_;
    edit(changed);
    variants_.push_back({words_of(changed), std::move(why), blank, kind});
  }

  /// Another pattern on one condition, in the same scope.
  void become(Phrase::Pattern other, const std::string& subject, const Phrase::Time& time,
              std::string why, Blank fill = Blank::None, Kind kind = Kind::Plain) {
    const auto edit = [&](Phrase& p) {
      p = {.scope = p.scope,
           .opens = p.opens,
           .closes = p.closes,
           .pattern = other,
           .subject = subject,
           .time = time,
           .amount = fill == Blank::None ? "" : blank()};
    };
    add(std::move(why), fill, edit, kind);
  }

  void drop_time(const char* why) {
    if (is_timed()) add(why, Blank::None, [](Phrase& p) { p.time = {}; });
  }
  void add_deadline(const char* why, Kind kind = Kind::Plain) {
    if (!is_timed()) add(why, Blank::Time, [](Phrase& p) { p.time.upper = blank(); }, kind);
  }
  void add_delay() {
    if (is_timed()) return;
    add("leaves time to settle", Blank::Time, [](Phrase& p) { p.time.lower = blank(); });
  }

  void weaken_invariant() {
    const std::string& p = phrase_.subject;
    const std::string good = pattern() == Always ? p : opposite_of(p);
    const std::string bad = pattern() == Never ? p : opposite_of(p);
    become(AtMostRuns, bad, phrase_.time, "allows a number of lapses", Blank::Count);
    variants_.back().allows_lapses = true;
    if (is_timed()) return;
    become(LastsAtMost, bad, {}, "allows lapses that are brief", Blank::Time);
    variants_.back().allows_lapses = true;
    if (phrase_.hides_trigger) return;
    add_delay();
    add_deadline("asks it only at first", Kind::LastResort);
    if (may_be_empty()) return;
    become(LongRun, good, {}, "asks it only in the end");
    become(Eventually, good, {}, "asks it only once", Blank::None, Kind::LastResort);
  }

  void weaken_pattern() {
    const std::string& p = phrase_.subject;
    switch (pattern()) {
      case Always:
      case Never: return weaken_invariant();
      case Eventually: return drop_time("sets no time");
      case AtMostRuns: return add_delay();
      case AtMostRows:
        return add("counts runs, and not rows", Blank::None,
                   [](Phrase& q) { q.pattern = AtMostRuns; });
      case After:
        become(Eventually, p, {.upper = phrase_.amount}, "lets it come sooner");
        return become(Eventually, p, {}, "sets no time");
      case LongRun: return become(Eventually, p, {}, "asks it only once");
      case Until:
        drop_time("sets no time");
        return become(Eventually, p, phrase_.time, "asks nothing of the rows before it");
      case LastsLessThan:
        return add("allows a run of just that length", Blank::None,
                   [](Phrase& q) { q.pattern = LastsAtMost; });
      case LastsAtLeast:
      case LastsAtMost:
      case Repeatedly: return;
      case Precedence:
      case Response: return weaken_conditional();
      case Continually:
        add_deadline("asks it only for a time");
        add_delay();
        if (!phrase_.time.lower.empty()) return;
        return add(
            "asks it only once", Blank::None, [](Phrase& q) { q.pattern = Response; },
            Kind::LastResort);
    }
  }

  void weaken_conditional() {
    drop_time("sets no time");
    if (!phrase_.without.empty()) {
      add("allows anything in between", Blank::None, [](Phrase& p) { p.without.clear(); });
    }
    if (phrase_.subject_links.empty()) return;
    if (pattern() == Response) {
      add("drops the chain's last step", Blank::None,
          [](Phrase& p) { p.subject_links.pop_back(); });
    } else {
      add("drops the chain's first step", Blank::None, [](Phrase& p) {
        p.subject = p.subject_links.front().event;
        p.subject_links.erase(p.subject_links.begin());
      });
    }
  }

  void strengthen_pattern() {
    const std::string& p = phrase_.subject;
    const auto ask_always = [&] {
      if (!may_be_empty()) become(Always, p, {}, "asks it of every row");
    };
    switch (pattern()) {
      case Always:
      case Never:
      case Continually: return drop_time("asks it at all times");
      case Eventually:
        if (is_timed()) return;
        add_deadline("sets a deadline");
        become(LongRun, p, {}, "asks that it stays so");
        return ask_always();
      case AtMostRuns:
        add("counts rows, and not runs", Blank::None, [](Phrase& q) { q.pattern = AtMostRows; });
        [[fallthrough]];
      case AtMostRows:
        drop_time("counts at all times");
        return become(Never, p, phrase_.time, "allows none");
      case After:
      case LastsAtLeast: return;
      case LongRun: return ask_always();
      case Until: return add_deadline("sets a deadline");
      case LastsLessThan:
      case LastsAtMost: return become(Never, p, {}, "allows none");
      case Repeatedly:
        if (phrase_.amount.empty()) become(Always, p, {}, "asks it of every row");
        return;
      case Precedence: return add_deadline("asks that it was recent");
      case Response:
        add_deadline("sets a deadline");
        if (!phrase_.time.lower.empty() || !phrase_.subject_links.empty()) return;
        add("asks it at once, and throughout", Blank::None, [](Phrase& q) {
          q.pattern = Continually;
          q.without.clear();
        });
    }
  }

  void rescope(Scope scope, const std::string& opens, const std::string& closes, std::string why,
               Kind kind) {
    const auto edit = [&](Phrase& p) {
      p.scope = scope;
      p.opens = opens;
      p.closes = closes;
    };
    add(std::move(why), Blank::None, edit, kind);
  }

  void narrow_scope(const Landmarks& landmarks) {
    const Phrase& p = phrase_;
    if (p.scope == Scope::AfterUntil) {
      rescope(Scope::Between, p.opens, p.closes, "leaves out a stretch that never closes",
              Kind::Plain);
    }
    for (const std::string& r : landmarks.closes) {
      if (p.scope == Scope::After && may_be_closed(p)) {
        rescope(Scope::AfterUntil, p.opens, r, "narrows the scope", Kind::Scope);
      }
      if (p.scope == Scope::Globally && holds_on_prefixes(p)) {
        rescope(Scope::Before, "", r, "narrows the scope", Kind::Scope);
      }
    }
    if (p.scope != Scope::Globally || !holds_on_suffixes(p)) return;
    for (const std::string& q : landmarks.opens) {
      rescope(Scope::After, q, "", "narrows the scope", Kind::Scope);
    }
    if (!holds_on_prefixes(p)) return;
    for (const std::string& r : landmarks.closes) {
      for (const std::string& q : landmarks.opens) {
        if (q != r) rescope(Scope::AfterUntil, q, r, "narrows the scope", Kind::Scope);
      }
    }
  }

  void widen_scope() {
    const Phrase& p = phrase_;
    const bool is_closed = p.scope == Scope::Between || p.scope == Scope::AfterUntil;
    if (p.scope != Scope::Globally && (p.opens.empty() || holds_on_suffixes(p)) &&
        (p.closes.empty() || holds_on_prefixes(p))) {
      rescope(Scope::Globally, "", "", "asks it of the whole trace", Kind::Plain);
    }
    if (is_closed && may_be_closed(p)) {
      rescope(Scope::After, p.opens, "", "never closes the scope", Kind::Plain);
    }
    if (p.scope == Scope::Between) {
      rescope(Scope::AfterUntil, p.opens, p.closes, "takes in a stretch that never closes",
              Kind::Plain);
    }
  }

  Phrase phrase_;
  const syntax::Property& property_;
  const syntax::File& file_;
  std::vector<Variant> variants_;
};

}  // namespace

std::vector<Variant> variants_of(const syntax::Property& property, const syntax::File& file,
                                 Strength strength, const Landmarks& landmarks) {
  if (const auto* claim = std::get_if<syntax::Claim>(&property.body)) {
    return variants_of(*claim, file, strength);
  }
  std::optional<Phrase> phrase = phrase_of(property, file);
  if (!phrase) return {};
  SentenceVariants variants(std::move(*phrase), property, file);
  return strength == Strength::Weaker ? std::move(variants).weaker(landmarks)
                                      : std::move(variants).stronger();
}

std::string filled(const Variant& variant, std::string_view number) {
  std::string text = variant.text;
  const std::size_t blank = text.find(kBlank);
  if (blank == std::string::npos) return text;
  if (number == "1" && text.compare(blank + 1, 6, " times") == 0) text.erase(blank + 6, 1);
  return text.replace(blank, 1, number);
}

}  // namespace vigil::refine
