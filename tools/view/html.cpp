#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "vigil/trace/printable.h"
#include "vigil/view/view.h"
#include "vigil/web/assets.h"

namespace vigil::view {
namespace {

constexpr std::string_view kDocument = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '{}'; style-src '{}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<link rel="icon" href="data:,">
<style>{}</style>
</head>
<body>
<div id="app"><pre>
{}</pre></div>
<script type="application/json" id="page">{}</script>
<script>{}</script>
</body>
</html>
)";

/// For the content of an element, not for an attribute.
std::string html_line(std::string_view line) {
  std::string html;
  for (const char c : trace::printable(line)) {
    switch (c) {
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '&': html += "&amp;"; break;
      default: html += c;
    }
  }
  return html;
}

/// Whole lines, as far as there is room.
std::string html_lines(std::string_view text) {
  constexpr std::size_t kLongestReport = 100'000;
  std::string html;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string escaped = html_line(line);
    if (html.size() + escaped.size() > kLongestReport) return html + "… (the rest needs script)\n";
    html.append(escaped) += '\n';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return html;
}

}  // namespace

std::string as_html(const Page& page) {
  const std::optional<web::Bundle> bundle = web::report();
  if (!bundle) throw std::runtime_error(std::string(web::kAbsent));
  return fmt::format(kDocument, bundle->script_hash, bundle->style_hash, html_line(page.title),
                     bundle->style, html_lines(page.text), page.json, bundle->script);
}

}  // namespace vigil::view
