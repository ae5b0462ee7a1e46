#include "vigil/studio/http/guard.h"

#include <fmt/core.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "vigil/studio/http/exchange.h"

namespace vigil::studio {
namespace {

/// Its time depends on the lengths alone.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  volatile unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) {
    difference = difference | static_cast<unsigned char>(given[i] ^ secret[i]);
  }
  return difference == 0;
}

/// Any port will do, since a tunnel may bring the studio to another.
bool names_loopback(std::string_view host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string_view name = host.substr(0, colon);
  return (name == "127.0.0.1" || name == "localhost") &&
         host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

}  // namespace

std::string new_secret() {
  std::array<unsigned char, 24> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) {
    throw Failure(Failure::Code::Failed, "the system gives no random numbers");
  }
  std::string text;
  for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

std::string Guard::root() const { return fmt::format("http://127.0.0.1:{}/", port_); }

std::string Guard::address() const { return root() + "?token=" + token_; }

std::string Guard::one_time_address() {
  return root() + "?ticket=" + ticket_.emplace(new_secret());
}

void Guard::vet_place(std::string_view host, std::optional<std::string_view> origin) const {
  if (!names_loopback(host)) {
    throw Failure(Failure::Code::Forbidden, "the studio answers only at " + root());
  }
  if (origin && *origin != "http://" + std::string(host)) {
    throw Failure(Failure::Code::Forbidden, "the studio answers only its own page");
  }
}

void Guard::vet_token(std::string_view token) const {
  if (is_same_secret(token, token_)) return;
  throw Failure(Failure::Code::Forbidden,
                "the token is missing or wrong; open the address that vigil studio printed");
}

std::string Guard::redeem(std::string_view ticket) {
  if (!ticket_ || !is_same_secret(ticket, *ticket_)) {
    throw Failure(Failure::Code::Forbidden,
                  "this address works only once; open the one that vigil studio printed");
  }
  ticket_.reset();
  return "/?token=" + token_;
}

}  // namespace vigil::studio
