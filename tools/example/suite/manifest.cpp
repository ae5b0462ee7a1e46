#include "vigil/example/suite/manifest.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <nlohmann/json.hpp>

#include "vigil/example/suite/names.h"
#include "vigil/example/suite/suite.h"

namespace vigil::example {
namespace {

using ManifestJson = nlohmann::ordered_json;

constexpr const char* kManifestFormat = "vigil-suite";
constexpr int kManifestVersion = 1;

void add_purpose(ManifestJson& json, const Suite& suite, const Purpose& purpose) {
  json["property"] = suite.properties[purpose.property];
  json["kind"] = purpose.kind;
  json["purpose"] = purpose.words;
}

ManifestJson manifest_entry(const Suite& suite, const Test& test) {
  const auto verdict = [&](std::size_t i) { return test.holds[i] ? "holds" : "violated"; };
  ManifestJson json;
  json["file"] = test.file;
  add_purpose(json, suite, test.purpose);
  json["verdict"] = verdict(test.purpose.property);
  for (std::size_t i = 0; i < suite.properties.size(); ++i) {
    json["verdicts"][suite.properties[i]] = verdict(i);
  }
  if (!test.twin.empty()) json["twin"] = test.twin;
  json["rows"] = test.rows;
  json["crc32"] = checksum_of(test.json_lines);
  return json;
}

}  // namespace

std::string checksum_of(std::string_view content) {
  const auto* bytes = reinterpret_cast<const Bytef*>(content.data());
  return fmt::format("{:08x}", crc32_z(0, bytes, content.size()));
}

std::string manifest_of(const Suite& suite) {
  ManifestJson json;
  json["format"] = kManifestFormat;
  json["version"] = kManifestVersion;
  json["spec"] = suite.spec;
  json["flags"] = suite.flags;
  json["tests"] = json["untested"] = ManifestJson::array();
  for (const Test& test : suite.tests) json["tests"].push_back(manifest_entry(suite, test));
  for (const Gap& gap : suite.gaps) {
    constexpr std::array kReasons{"proved", "bounded", "timeout", "undecided"};
    ManifestJson& entry = json["untested"].emplace_back();
    add_purpose(entry, suite, gap.purpose);
    entry["reason"] = kReasons.at(static_cast<std::size_t>(gap.reason));
    if (gap.reason != Gap::Reason::Proved) entry["rows"] = gap.rows;
  }
  json["unknowns"] = suite.unknowns;
  json["assumptions"] = suite.assumptions;
  return json.dump(2, ' ', false, ManifestJson::error_handler_t::replace) + "\n";
}

std::optional<std::map<std::string, std::string>> files_in_manifest(std::string_view text) {
  try {
    const ManifestJson json = ManifestJson::parse(text);
    if (json.at("format") != kManifestFormat || json.at("version") != kManifestVersion) {
      return std::nullopt;
    }
    std::map<std::string, std::string> files;
    for (const ManifestJson& test : json.at("tests")) {
      const auto name = test.at("file").get<std::string>();
      if (!is_test_name(name)) return std::nullopt;
      files[name] = test.at("crc32").get<std::string>();
    }
    return files;
  } catch (const ManifestJson::exception&) {
    return std::nullopt;
  }
}

}  // namespace vigil::example
