#include "vigil/studio/routes/catalogue.h"

#include <utility>

namespace vigil::studio {
namespace {

/// A string stands for those words.
using Parts = std::vector<Json>;

Json json_of_parts(const Parts& parts) {
  Json list = Json::array();
  for (const Json& part : parts) {
    list.push_back(part.is_string() ? Json{{"kind", "words"}, {"text", part}} : part);
  }
  return list;
}

Json slot(const char* kind, const std::string& name, const char* label) {
  return {{"kind", kind}, {"name", name}, {"label", label}};
}

Json condition(const std::string& name, const char* label) {
  return slot("condition", name, label);
}

Json choice(const std::string& name, const char* label,
            const std::vector<std::pair<std::string, Parts>>& options) {
  Json part = slot("choice", name, label);
  for (const auto& [text, parts] : options) {
    part["options"].push_back({{"label", text}, {"parts", json_of_parts(parts)}});
  }
  return part;
}

/// `owner` keeps the names of a link's parts apart from the pattern's.
Json timing(const std::string& owner = "") {
  const Json least = slot("duration", owner + "a", "At least");
  const Json most = slot("duration", owner + "b", "At most");
  return choice(owner + "Time", "Time",
                {{"at any time", {}},
                 {"within", {"within", most}},
                 {"after", {"after", least}},
                 {"between", {"between", least, "and", most}}});
}

Json without(const std::string& owner = "") {
  return choice(owner + "Without", "In between",
                {{"anything", {}},
                 {"without", {"without", condition(owner + "Z", "Forbidden"), "in between"}}});
}

Json links(const char* words) {
  Json part = slot("repeat", "Links", "Chain");
  part["parts"] = json_of_parts({words, condition("T", "Next"), timing("T"), without("T")});
  return part;
}

Json form(const char* id, const char* group, const char* label, const char* help,
          const Parts& parts) {
  return {{"id", id},
          {"group", group},
          {"label", label},
          {"help", help},
          {"parts", json_of_parts(parts)}};
}

Json scope_forms() {
  const Json q = condition("Q", "Opens the scope");
  const Json r = condition("R", "Closes the scope");
  const char* const group = "Scope";
  return {
      form("globally", group, "Globally", "The whole trace.", {"Globally"}),
      form("before", group, "Before", "Up to the first R; nothing if R never comes.",
           {"Before", r}),
      form("after", group, "After", "From Q on.", {"After", q}),
      form("between", group, "Between", "From each Q up to the next R, if one comes.",
           {"Between", q, "and", r}),
      form("after-until", group, "After, until",
           "From each Q up to the next R, or to the end if none comes.", {"After", q, "until", r})};
}

Parts occurrence_forms() {
  const Json p = condition("P", "Condition");
  const Json n = slot("count", "n", "At most");
  const Json t = slot("duration", "t", "Time");
  const char* const group = "Occurrence";
  return {form("always", group, "Always", "P holds on every row.",
               {"it is always the case that", p, "holds", timing()}),
          form("never", group, "Never", "P holds on no row.",
               {"it is never the case that", p, "holds", timing()}),
          form("eventually", group, "Eventually", "P holds on some row.",
               {p, "eventually holds", timing()}),
          form("at-most-times", group, "At most n times", "P becomes true no more than n times.",
               {p, "holds at most", n, "times", timing()}),
          form("at-most-rows", group, "On at most n rows", "P holds on no more than n rows.",
               {p, "holds on at most", n, "rows", timing()}),
          form("instant", group, "At a given time",
               "P holds on a row exactly t after the scope opens.", {p, "holds after", t}),
          form("long-run", group, "In the long run", "From some row on, P always holds.",
               {p, "holds in the long run"}),
          form("repeatedly", group, "Repeatedly", "P holds again and again, at most t apart.",
               {p, "holds repeatedly",
                choice("Every", "Period", {{"at any pace", {}}, {"every", {"every", t}}})})};
}

Parts duration_forms() {
  const Json p = condition("P", "Condition");
  const Json t = slot("duration", "t", "Duration");
  const char* const group = "Duration";
  return {
      form("lasts-at-least", group, "Lasts at least", "Once P rises, it stays true for t.",
           {"once", p, "becomes satisfied it remains so for at least", t}),
      form("lasts-less-than", group, "Lasts less than", "Each run of P is shorter than t.",
           {"once", p, "becomes satisfied it remains so for less than", t}),
      form("lasts-at-most", group, "Lasts at most", "No run of P is longer than t.",
           {"once", p, "becomes satisfied it remains so for at most", t}),
      form("until", group, "Until", "P holds on every row until S does, and S must come.",
           {p, "holds without interruption until", condition("S", "Ends it"), "holds", timing()})};
}

Parts order_forms() {
  const Json p = condition("P", "Trigger");
  const Json response = condition("S", "Response");
  const Json earlier = condition("S", "Must come first");
  const char* const group = "Order";
  return {form("response", group, "Response", "Each P is answered by an S.",
               {"if", p, "then in response", response, "eventually holds", timing(), without()}),
          form("continually", group, "Lasting response", "From each P on, S holds on every row.",
               {"if", p, "then in response", response, "holds continually", timing()}),
          form("precedence", group, "Precedence", "Each P has an S before it.",
               {"if", p, "holds then it must be the case that", earlier, "has occurred", timing(),
                without()})};
}

Parts chain_forms() {
  const Json p = condition("P", "Trigger");
  const Json first = condition("S", "Starts the chain");
  const char* const group = "Chain";
  return {
      form("response-chain", group, "Response by a chain",
           "Each P is answered by S and then T, in that order.",
           {"if", p, "then in response", first, "eventually holds", timing(), without(),
            links("followed by")}),
      form("chain-response", group, "Response to a chain",
           "Each S that is followed by T is answered by a P.",
           {"if", first, links("followed by"), "have occurred then in response",
            condition("P", "Response"), "eventually holds", timing(), without()}),
      form("precedence-chain", group, "Precedence of a chain", "Each P has S and then T before it.",
           {"if", p, "holds then it must have been the case that", first, links("and afterwards"),
            "have occurred", timing(), without()}),
      form("chain-precedence", group, "Precedence before a chain",
           "Each S that is followed by T has a P before it.",
           {"if", first, links("and afterwards"), "hold then it must be the case that",
            condition("P", "Must come first"), "has occurred", timing(), without()})};
}

Json per_choice() {
  const Json keys = slot("keys", "Keys", "Columns");
  const Json last = condition("Last", "Ends a key's trace");
  const Json idle = slot("duration", "Idle", "Silent for");
  return choice("Per", "Keys",
                {{"all rows together", {}},
                 {"per key", {"per", keys}},
                 {"per key, until", {"per", keys, "until", last}},
                 {"per key, until idle", {"per", keys, "idle", idle}},
                 {"per key, until either", {"per", keys, "until", last, "idle", idle}}});
}

Json probability_choice() {
  std::vector<std::pair<std::string, Parts>> options{{"every time", {}}};
  for (const std::string side : {"at least", "at most", "greater than", "lower than"}) {
    options.emplace_back(side, Parts{"with a probability " + side, slot("share", "p", "Share")});
  }
  return choice("Probability", "Probability", options);
}

}  // namespace

Json catalogue() {
  Json patterns = Json::array();
  for (const Parts& group : {occurrence_forms(), order_forms(), duration_forms(), chain_forms()}) {
    for (const Json& pattern : group) patterns.push_back(pattern);
  }
  return {{"scopes", scope_forms()},
          {"patterns", std::move(patterns)},
          {"per", per_choice()},
          {"probability", probability_choice()}};
}

}  // namespace vigil::studio
