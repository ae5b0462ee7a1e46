#include "vigil/trace/text/presets.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

namespace vigil::trace {
namespace {

std::string_view unless_dash(std::string_view text, Arena& /*arena*/) {
  return text == "-" ? std::string_view() : text;
}

/// Apache writes `-` for a reply with no body.
std::string_view dash_as_zero(std::string_view text, Arena& arena) {
  return text == "-" ? arena.copy("0") : text;
}

constexpr std::array<std::string_view, 8> kSyslogLevels{"emerg",   "alert",  "crit", "err",
                                                        "warning", "notice", "info", "debug"};
constexpr std::array<std::string_view, 12> kFacilities{"kern", "user",   "mail",     "daemon",
                                                       "auth", "syslog", "lpr",      "news",
                                                       "uucp", "cron",   "authpriv", "ftp"};

/// A priority is eight times the facility, plus the severity. BusyBox spells it `daemon.warn`.
std::size_t priority_in(std::string_view text) {
  constexpr std::size_t kFirstLocal = 16;
  const std::size_t dot = text.find('.');
  if (dot == std::string_view::npos) {
    std::size_t priority = 0;
    std::from_chars(text.data(), text.data() + text.size(), priority);
    return priority;
  }
  const std::size_t facility =
      text.starts_with("local")
          ? kFirstLocal + static_cast<std::size_t>(text[dot - 1] - '0')
          : static_cast<std::size_t>(std::ranges::find(kFacilities, text.substr(0, dot)) -
                                     kFacilities.begin());
  const auto is_level = [&](std::string_view level) {
    return level.starts_with(text.substr(dot + 1));
  };
  return 8 * facility + static_cast<std::size_t>(std::ranges::find_if(kSyslogLevels, is_level) -
                                                 kSyslogLevels.begin());
}

std::string_view facility_of(std::string_view priority, Arena& arena) {
  return arena.copy(std::to_string(priority_in(priority) / 8));
}

std::string_view severity_of(std::string_view priority, Arena& arena) {
  return arena.copy(std::to_string(priority_in(priority) % 8));
}

std::string_view level_of(std::string_view priority, Arena& arena) {
  return arena.copy(kSyslogLevels[priority_in(priority) % 8]);
}

/// RFC 5424 puts a byte order mark before a message in UTF-8.
std::string_view without_mark(std::string_view text, Arena& /*arena*/) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

constexpr std::string_view kSyslog = R"re((?x)
  ^ (?: < (?<priority> [0-9]{1,3} ) > )?+
  (?:
    # RFC 3164, or the same with a full date. A word that ends in a colon is no host.
    (?<time> [A-Z][a-z]{2} [ ]{1,2} [0-9]{1,2} [ ] (?: [0-9]{4} [ ] )?
             [0-9]{2}:[0-9]{2}:[0-9]{2} (?: \.[0-9]++ )?
           | [0-9]{4}-[0-9]{2}-[0-9]{2} T [0-9]{2}:[0-9]{2}:[0-9]{2} (?: \.[0-9]++ )?
             (?: Z | [-+][0-9]{2} :? [0-9]{2} )? )
    [ ]++ (?: (?<host> [^ \[]++ ) (?<!:) (?: [ ]++ | $ ) )?
    # BusyBox's priority
    (?: (?<priority>
          (?: kern | user | mail | daemon | auth (?:priv)? | syslog | lpr | news | uucp | cron | ftp
            | local[0-7] )
          \. (?: emerg | alert | crit | err | warn (?:ing)? | notice | info | debug ) ) [ ]++ )?+
    (?: (?<program> [^ :\[]++ ) (?: \[ (?<pid> [^ \]]*+ ) \] :? | : (?!//) )
      # Only a pid and a colon show where a name with spaces ends.
      | (?<program> [^ :\[]++ (?: [ ] [^ :\[]++ ){1,5}+ ) \[ (?<pid> [0-9]++ ) \]
        (?: : | (?= [ ] <\w++> : ) ) )?
  |
    # RFC 5424
    1 [ ] (?<time> - | [0-9]{4}-[^ ]++ ) [ ] (?<host> [^ ]++ ) [ ] (?<program> [^ ]++ )
    [ ] (?<pid> [^ ]++ ) [ ] (?<msgid> [^ ]++ )
    [ ] (?<data> - | (?: \[ (?: [^"\]]++ | " (?: [^"\\]++ | \\. )*+ " )*+ \] )++ ) (?: [ ] | $ )
  )
  (?<message> (?s) .*+ )
)re";

constexpr std::array<Preset::Field, 10> kSyslogFields{{
    {"time", "time", unless_dash},
    {"host", "host", unless_dash, "hostname"},
    {"program", "program", unless_dash, "app_name"},
    {"pid", "pid", unless_dash, "procid"},
    {"message", "message", without_mark, "msg"},
    {"facility", "priority", facility_of},
    {"severity", "priority", severity_of},
    {"level", "priority", level_of},
    {"msgid", "msgid", unless_dash},
    {"data", "data", unless_dash, "structured_data"},
}};

// Apache escapes a quote as \" and nginx as \x22, so one pattern serves both.
constexpr std::string_view kAccessLog = R"re((?x)
  ^ (?: (?<vhost> [-\w.:*\[\]]++ ) [ ] (?! -[ ] ) )?
  (?<client> [-\w.:%\[\]]++ (?: ,[ ] [-\w.:%]++ )*+ )
  [ ] (?<ident> [^ ]++ ) [ ] (?: "" | (?<user> .*? ) )
  [ ] \[ (?<time> [0-9] [^\]]{7,40}+ ) \]
  [ ] " (?<request>
      (?<method> [A-Z][-A-Z_]*+ )
      [ ] (?<url> (?<path> (?: [^ "\\?]++ | \\. | [ ] (?! HTTP/ ) )++ )
                  (?: \? (?<query> (?: [^ "\\]++ | \\. | [ ] (?! HTTP/ ) )*+ ) )? )
      (?: [ ] (?<protocol> HTTP/ [0-9.]++ ) )?
    | (?: [^"\\]++ | \\. )*+ ) "
  [ ] (?<status> [0-9]{3} | - ) [ ] (?<bytes> [0-9]++ | - )
  (?: [ ] " (?<referer> (?: [^"\\]++ | \\. )*+ ) " [ ] " (?<agent> (?: [^"\\]++ | \\. )*+ ) "
    # A line that is cut short in these is not one in the common format.
    | (?! [ ] " (?: [^"\\]++ | \\. )*+ (?: " [ ] " | $ ) ) )
  (?: [ \t] (?<rest> (?s) .*+ ) )? $
)re";

constexpr std::array<Preset::Field, 16> kAccessLogFields{{
    {"time", "time", nullptr, "time_local"},
    {"client", "client", unless_dash, "remote_addr"},
    {"user", "user", unless_dash, "remote_user"},
    {"method", "method", nullptr, "request_method"},
    {"path", "path", nullptr, "uri"},
    {"status", "status", unless_dash},
    {"bytes", "bytes", dash_as_zero, "body_bytes_sent"},
    {"referer", "referer", unless_dash, "http_referer"},
    {"agent", "agent", unless_dash, "http_user_agent"},
    {"query", "query", nullptr, "query_string"},
    {"url", "url", nullptr, "request_uri"},
    {"protocol", "protocol", nullptr, "server_protocol"},
    {"request", "request", unless_dash},
    {"vhost", "vhost", unless_dash, "server_name"},
    {"ident", "ident", unless_dash},
    {"rest", "rest"},
}};

}  // namespace

const Preset& syslog_preset() {
  static constexpr Preset kPreset{"the syslog format", kSyslog, kSyslogFields};
  return kPreset;
}

const Preset& access_log_preset() {
  static constexpr Preset kPreset{"the common or combined format of access logs", kAccessLog,
                                  kAccessLogFields};
  return kPreset;
}

}  // namespace vigil::trace
