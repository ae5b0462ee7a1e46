#include "vigil/prometheus/settings.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace vigil::prometheus {
namespace {

using trace::Messenger;

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

std::string file_in(const std::string& name, const Messenger& messenger) {
  std::string path = variable(name);
  if (!path.empty() && access(path.c_str(), R_OK) != 0) {
    // The value is not shown, as it may be a secret in the wrong variable.
    messenger.fail(Messenger::kNoLine, fmt::format("cannot read the file that {} names: {}", name,
                                                   std::strerror(errno)));
  }
  return path;
}

Millis length_in(const std::string& name, Millis usual, Millis least, const Messenger& messenger) {
  const std::string text = variable(name);
  if (text.empty()) return usual;
  const std::optional<trace::Duration> length = parse_length(text);
  const Millis millis = length ? millis_in(*length).value_or(-1) : -1;
  if (millis < least) {
    messenger.fail(Messenger::kNoLine, fmt::format("{} is {}, which is not a length such as 30s",
                                                   name, trace::excerpt(text)));
  }
  return millis;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return text;
}

/// A line break within it would start another header.
Credentials bearer(std::string token, std::string_view origin) {
  token.erase(token.find_last_not_of(" \t\r\n") + 1);
  if (token.empty() || std::ranges::any_of(token, [](unsigned char c) { return c <= ' '; })) {
    throw Fault{Fault::Kind::Passing,
                fmt::format("{} must hold one token, with no spaces", origin)};
  }
  return {"Bearer", std::move(token)};
}

}  // namespace

Settings settings_in_environment(const Messenger& messenger) {
  const auto fail = [&](const std::string& why) { messenger.fail(Messenger::kNoLine, why); };
  Settings settings{
      .token = variable("VIGIL_PROMETHEUS_TOKEN"),
      .token_file = file_in("VIGIL_PROMETHEUS_TOKEN_FILE", messenger),
      .user = variable("VIGIL_PROMETHEUS_USER"),
      .password = variable("VIGIL_PROMETHEUS_PASSWORD"),
      .ca_file = file_in("VIGIL_PROMETHEUS_CA_FILE", messenger),
      .certificate_file = file_in("VIGIL_PROMETHEUS_CERT_FILE", messenger),
      .key_file = file_in("VIGIL_PROMETHEUS_KEY_FILE", messenger),
      // The server's own limit is 2 minutes by default, and its message says more.
      .timeout = length_in("VIGIL_PROMETHEUS_TIMEOUT", 130'000, 1, messenger),
      // A sample has the time at which its scrape began, and by default a scrape may take 10 s.
      .delay = length_in("VIGIL_PROMETHEUS_DELAY", 10'000, 0, messenger)};
  if (!settings.token.empty() + !settings.token_file.empty() + !settings.user.empty() > 1) {
    fail(
        "set only one of VIGIL_PROMETHEUS_TOKEN, VIGIL_PROMETHEUS_TOKEN_FILE and "
        "VIGIL_PROMETHEUS_USER");
  }
  if (settings.user.empty() && !settings.password.empty()) {
    fail("VIGIL_PROMETHEUS_PASSWORD needs VIGIL_PROMETHEUS_USER");
  }
  if (settings.certificate_file.empty() && !settings.key_file.empty()) {
    fail("VIGIL_PROMETHEUS_KEY_FILE needs VIGIL_PROMETHEUS_CERT_FILE");
  }
  try {
    credentials_in(settings);
  } catch (const Fault& fault) {
    fail(fault.message);
  }
  return settings;
}

Credentials credentials_in(const Settings& settings) {
  if (!settings.user.empty()) return {"Basic", base64(settings.user + ':' + settings.password)};
  if (!settings.token.empty()) return bearer(settings.token, "VIGIL_PROMETHEUS_TOKEN");
  if (settings.token_file.empty()) return {};
  std::string token(std::size_t{64} << 10, '\0');
  std::ifstream file(settings.token_file, std::ios::binary);
  file.read(token.data(), std::ssize(token));
  token.resize(static_cast<std::size_t>(file.gcount()));
  return bearer(std::move(token), "the file that VIGIL_PROMETHEUS_TOKEN_FILE names");
}

}  // namespace vigil::prometheus
