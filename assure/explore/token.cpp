#include "vigil/explore/token.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "vigil/explore/explore.h"
#include "vigil/run/stored/checksum.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

using runner::StepKind;
using Capital = std::pair<StepKind, char>;

constexpr std::string_view kTokenVersion = "v1.";
constexpr std::string_view kDigits = "0123456789";
constexpr auto kCapitals = std::to_array<Capital>({{StepKind::Start, 'S'},
                                                   {StepKind::Choose, 'C'},
                                                   {StepKind::Yield, 'Y'},
                                                   {StepKind::Join, 'J'},
                                                   {StepKind::Lock, 'L'},
                                                   {StepKind::Wait, 'W'},
                                                   {StepKind::Sleep, 'Z'},
                                                   {StepKind::Finish, 'F'}});

std::string sealed(std::string_view body) {
  std::string text = std::string(body) + ".";
  for (const unsigned char byte : run::sum_of(body)) text += fmt::format("{:02x}", byte);
  return text;
}

[[noreturn]] void refuse_token(std::string_view text, std::string_view why) {
  throw Error(fmt::format("cannot replay {}: {}", trace::excerpt(text), why));
}

}  // namespace

std::string spelling_of(const runner::Path& path, const runner::Step& step) {
  const std::string sum =
      run::sum_of(fmt::format("{}\n{}\n{}", path.tasks.at(step.task).name,
                              path.tasks.at(step.next).name, step.alternatives));
  const auto letter = [](unsigned char byte) { return static_cast<char>('a' + byte % 26); };
  const std::string text{std::ranges::find(kCapitals, step.kind, &Capital::first)->second,
                         letter(sum[0]), letter(sum[1])};
  return step.alternatives > 1 ? text + std::to_string(step.taken) : text;
}

std::string token_of(const runner::Path& path) {
  std::string body(kTokenVersion);
  for (const runner::Step& step : path.steps) body += spelling_of(path, step);
  return sealed(body);
}

Token read_token(std::string_view text) {
  if (!text.starts_with(kTokenVersion)) {
    const std::size_t dot = text.find_first_not_of(kDigits, 1);
    const bool has_version =
        text.starts_with('v') && dot > 1 && dot < text.size() && text[dot] == '.';
    refuse_token(text, has_version ? "it is of a version that this vigil does not know"
                                   : "it is not a path's token, which starts with 'v1.'");
  }
  constexpr std::string_view kDamaged = "the token is damaged or cut short";
  const std::string_view body = text.substr(0, text.rfind('.'));
  if (body.size() < kTokenVersion.size() || sealed(body) != text) refuse_token(text, kDamaged);

  Token token;
  constexpr std::size_t kLetters = 3;
  for (std::string_view rest = body.substr(kTokenVersion.size()); !rest.empty();) {
    const auto* const capital = std::ranges::find(kCapitals, rest[0], &Capital::second);
    if (capital == kCapitals.end() || rest.size() < kLetters) refuse_token(text, kDamaged);
    const std::string_view step = rest.substr(0, rest.find_first_not_of(kDigits, kLetters));
    if (step.size() > kLetters) {
      const auto parsed = std::from_chars(step.data() + kLetters, step.data() + step.size(),
                                          token.decisions.emplace_back());
      if (parsed.ec != std::errc()) refuse_token(text, kDamaged);
    }
    token.steps.push_back({capital->first, std::string(step)});
    rest.remove_prefix(step.size());
  }
  return token;
}

}  // namespace vigil::explore
