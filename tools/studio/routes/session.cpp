#include <fmt/core.h>

#include <filesystem>

#include "vigil/studio/http/guard.h"
#include "vigil/studio/routes/catalogue.h"
#include "vigil/studio/routes/traces.h"
#include "vigil/web/assets.h"

namespace vigil::studio {
namespace {

/// The editor adds style elements of its own, so styles cannot be held to a nonce.
constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

constexpr std::string_view kPageFrame = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>vigil studio</title>
<link rel="icon" href="data:,">
<style>{}</style>
</head>
<body>
<noscript>The studio needs JavaScript.</noscript>
<script nonce="{}">{}</script>
</body>
</html>
)";

Json json_of_file(const Desk& desk, const OnDisk& disk) {
  std::error_code ignored;
  const std::optional<std::string>& path = desk.options.spec;
  return {{"path", or_null(path)},
          {"id", path ? std::filesystem::absolute(*path, ignored).lexically_normal().string() : ""},
          {"text", disk.text},
          {"revision", or_null(disk.revision)},
          {"error", or_null(disk.error)}};
}

}  // namespace

Reply answer_page(Desk& /*desk*/, const Request& /*request*/) {
  const std::optional<web::Bundle> bundle = web::studio();
  if (!bundle) throw Failure(Failure::Code::Missing, std::string(web::kAbsent));
  const std::string nonce = new_secret();
  return {.body = fmt::format(kPageFrame, bundle->style, nonce, bundle->script),
          .type = "text/html; charset=utf-8",
          .headers = {{"Content-Security-Policy", fmt::format(kPagePolicy, nonce)}}};
}

Reply answer_session(Desk& desk, const Request& request) {
  const OnDisk disk = desk.file ? desk.file->load() : OnDisk();
  const auto declared = declared_in(desk, desk.source_of(disk.text.substr(0, kMostSpecBytes)));
  const std::vector<Trace> traces = desk.shelf.all();
  Json described = json_of_traces(desk, traces, declared.value_or(Declared()), request);
  const Options& options = desk.options;
  const Json limits = {{"uploadBytes", options.upload_bytes},
                       {"specBytes", kMostSpecBytes},
                       {"tableRows", kMostTableRows}};
  return {.body =
              with_names_of(traces, dumped({{"version", options.version},
                                            {"spec", json_of_file(desk, disk)},
                                            {"traces", std::move(described)},
                                            {"end", options.end == End::Open ? "open" : "closed"},
                                            {"prometheus", options.prometheus},
                                            {"limits", limits},
                                            {"catalogue", catalogue()}}))};
}

Reply answer_save(Desk& desk, const Request& request) {
  const Form form(request);
  const std::string text = desk.source_of(form.text("text")).text;
  if (!desk.file) {
    throw Failure(Failure::Code::Failed,
                  "no specification was named, so there is no file to save to; download the text, "
                  "or start with: vigil studio NAME.vigil");
  }
  if (text.find_first_of(std::string_view("\r\0", 2)) != std::string::npos) {
    throw Failure(Failure::Code::Request, "the text must have no NUL and no carriage return");
  }
  if (const auto saved = desk.file->save(text, form.optional_text("revision"))) {
    return {.body = dumped(json_of_file(desk, *saved))};
  }
  const OnDisk disk = desk.file->load();
  const char* const fate = disk.revision ? " has changed on disk" : " has been removed";
  return {static_cast<int>(Failure::Code::Changed),
          dumped({{"code", "changed"},
                  {"message", desk.options.spec.value_or("") + fate + ", so nothing was saved"},
                  {"disk", json_of_file(desk, disk)}})};
}

}  // namespace vigil::studio
