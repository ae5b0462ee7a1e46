#include "vigil/prometheus/client.h"

#include <fmt/core.h>

#include <utility>

#include "vigil/prometheus/masking.h"

namespace vigil::prometheus {
namespace {

using trace::Messenger;

std::string endpoint_under(const std::string& url) {
  return url.substr(0, url.find_last_not_of('/') + 1) + "/api/v1/query_range";
}

/// Without the parts that may hold secrets.
std::string bare_url(std::string url) {
  url = url.substr(0, url.find_first_of("?#"));
  const std::size_t at = url.rfind('@');
  return at == std::string::npos ? url : url.substr(at + 1);
}

Fault::Kind kind_of(const Reply& reply, long status) {
  if (reply.error->find("too many samples") != std::string::npos ||
      reply.error->find("exceeded maximum resolution") != std::string::npos) {
    return Fault::Kind::TooLarge;
  }
  return status == 400 || reply.error_type == "bad_data" ? Fault::Kind::Fatal
                                                         : Fault::Kind::Passing;
}

}  // namespace

Client::Client(const std::string& url, const Settings& settings, const Messenger& messenger)
    : settings_(settings), messenger_(messenger), http_(endpoint_under(url), settings, messenger) {}

Reply Client::ask(const Query& query, const Piece& piece, const std::function<void()>& meanwhile) {
  credentials_ = credentials_in(settings_);
  // The server would truncate a step of 1.001 seconds, as a float, to 1000 ms.
  const std::string form =
      fmt::format("query={}&start={}&end={}&step={}ms", form_encoded(query.expression),
                  seconds_in(piece.start), seconds_in(piece.time_of(piece.steps - 1)), piece.step);
  const Response response = http_.post(form, credentials_, meanwhile);
  std::optional<Reply> reply = parse_reply(response.body, piece);
  if (reply && reply->error) {
    const std::string type = reply->error_type.empty() ? "" : reply->error_type + ": ";
    throw Fault{kind_of(*reply, response.status), quoted(type + *reply->error), response.status};
  }
  if (!reply || response.status / 100 != 2) throw foreign(response);
  pass_on(query, *reply);
  return *std::move(reply);
}

Fault Client::foreign(const Response& response) const {
  const long status = response.status;
  const std::string& body = response.body;
  std::string message = fmt::format("the server answers with HTTP {}", status);
  if (status == 401 || status == 403) {
    message += credentials_.scheme.empty()
                   ? ", and wants credentials; set VIGIL_PROMETHEUS_TOKEN, or "
                     "VIGIL_PROMETHEUS_USER and VIGIL_PROMETHEUS_PASSWORD"
                   : ", and refuses the credentials";
  } else if (!response.redirect.empty()) {
    message += fmt::format(", a redirect to {}, which is not followed; give that server's URL",
                           quoted(bare_url(response.redirect)));
  } else if (status == 404 || status == 405) {
    message += ", and has no /api/v1/query_range under this URL; check its path";
  } else {
    const std::size_t start = body.find_first_not_of(" \t\r\n");
    message += start == std::string::npos ? " and an empty body"
               : body[start] == '<'       ? " and a web page"
                                          : " and '" + quoted(body.substr(start), 120) + "'";
    message += ", which is not a reply of Prometheus's";
  }
  return {status == 400 ? Fault::Kind::Fatal : Fault::Kind::Passing, message, status};
}

std::string Client::quoted(std::string_view text, std::size_t most) const {
  return masked(text, {credentials_.text, settings_.password}, most);
}

void Client::pass_on(const Query& query, const Reply& reply) {
  constexpr std::size_t kMostRemembered = 1000;
  const auto say = [&](bool warns, const std::string& text) {
    const std::string message = fmt::format("query {}: {}", trace::excerpt(query.field()), text);
    if (said_.size() == kMostRemembered) said_.clear();
    if (!said_.insert(message).second) return;
    warns ? messenger_.warn(Messenger::kNoLine, message) : messenger_.note(message);
  };
  for (const std::string& text : reply.warnings) say(true, "the server warns: " + quoted(text));
  for (const std::string& text : reply.infos) say(false, "the server says: " + quoted(text));
  if (reply.is_partial) say(true, "the server says that its reply is partial");
  if (reply.has_histograms) {
    say(true,
        "a native histogram is no number, and so is missing; use histogram_count, "
        "histogram_sum or histogram_quantile");
  }
}

}  // namespace vigil::prometheus
