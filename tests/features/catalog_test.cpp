#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "features/catalogs.h"
#include "vigil/diagnostics/joined.h"
#include "vigil/logic/print.h"

namespace vigil::features {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// Each property's name, place and demand, and then the consts.
std::string outline(const logic::Spec& spec) {
  std::string text;
  for (const logic::Property& property : spec.properties) {
    text += property.name + " at " + place_at(spec.source, property.span.begin) + ": " +
            to_string(spec, property.demand.node) + "\n";
  }
  for (const logic::Constant& constant : spec.constants) {
    const auto number = std::get<std::int64_t>(std::get<logic::Literal>(constant.value));
    text += constant.name + " = " + std::to_string(number) + "\n";
  }
  return text;
}

struct Folder {
  Folder() { fs::create_directories(path / "inner"); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { fs::remove_all(path); }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(path / name) << text;
  }

  fs::path path = fs::temp_directory_path() / ("vigil-features-" + std::to_string(getpid()));
};

TEST_CASE("a feature has what its clauses say") {
  Catalog catalog;
  REQUIRE(catalog
              .add_text({"/opt/app/a.vigil", R"(const base = 0.5; event kind;
feature Graph {
  const worth = -3;
  rank worth; provides view, "big view"; needs driver; excludes Text;
  when (width >= 800   # pixels
        and oximeter);
  uses Memory 0x10, cpu base;
  implementation "lib/libviews.so" graph;
  formula A: always a;
  property B: absence_of Error;
}
feature Text { provides view; uses memory 1; implementation "/lib/libtext.so"; })"})
              .ok());
  const Feature& graph = catalog[0];
  CHECK(graph.place == "/opt/app/a.vigil:2:9");
  CHECK(graph.rank == -3);
  CHECK(graph.provides == Names{"view", "big view"});
  CHECK(graph.needs == Names{"driver"});
  CHECK(graph.excludes == Names{"Text"});
  CHECK(graph.when == "width >= 800 and oximeter");
  CHECK(to_string(graph.uses.at(0).amount) == "16");
  CHECK(to_string(graph.uses.at(1).amount) == "0.5");
  CHECK(graph.implementation->library == "/opt/app/lib/libviews.so");
  CHECK(graph.implementation->symbol == "graph");
  CHECK(graph.requirements == Names{"Graph.A", "Graph.B"});

  const Feature& text = catalog[1];
  CHECK(text.uses.at(0).resource == "Memory");
  CHECK(text.implementation->library == "/lib/libtext.so");
  CHECK(text.implementation->symbol == "Text");
  CHECK(catalog.providers("view") == Configuration{0, 1});
  CHECK(catalog.providers("Text") == Configuration{1});
  CHECK(catalog.event_field() == "kind");
}

TEST_CASE("each file and feature has its own lets and consts, and its places") {
  const Names texts{
      "const n = 1; let p = x > n;\nfeature A { formula R: always p; }\n"
      "feature B { const n = 2; formula R: always (x < n); }",
      "\n\nconst n = 3; let p = y > n;\nfeature C { formula R: always p; }",
      "feature D { formula R: always p; }\nformula Ever: always ok;"};
  const Catalog catalog = sound_catalog(texts);
  CHECK(outline(joint_spec(catalog, catalog.all())) ==
        "A.R at a.vigil:2:24: x > n\nB.R at a.vigil:3:37: x < `B.n`\nC.R at b.vigil:4:24: y > n\n"
        "D.R at c.vigil:1:24: p\nEver at c.vigil:2:15: ok\nn = 1\nB.n = 2\nn = 3\n");
  const logic::Spec some = joint_spec(catalog, {2});
  CHECK(outline(some) == "C.R at b.vigil:4:24: y > n\nEver at c.vigil:2:15: ok\nn = 3\n");
  CHECK(some.fields.size() == 2);

  const Catalog set = sound_catalog(texts, {.settings = {{"B.n", "8"}, {"n", "7"}}});
  CHECK(outline(joint_spec(set, set.all())).ends_with("n = 7\nB.n = 8\nn = 7\n"));
  CHECK(outline(joint_spec(set, {})) == "Ever at c.vigil:2:15: ok\n");
  CHECK(set.loose_ends().empty());
}

TEST_CASE("a joint specification may be empty") {
  CHECK(joint_spec(Catalog(), {}).properties.empty());
  CHECK(joint_spec(sound_catalog({"", "feature A {}", "# nothing"}), {0}).properties.empty());
}

TEST_CASE("files share the clock and the fields") {
  const Catalog catalog = sound_catalog({"time rows; field x: u8;", "time rows; field x: u8;",
                                         "feature A { formula R: always (x > 0); }"});
  const logic::Spec spec = joint_spec(catalog, {0});
  CHECK(spec.clock.source == trace::ClockRequest::Source::Rows);
  CHECK(spec.fields.at(0).request.most == 255);
}

TEST_CASE("a file that clashes with another is refused, and changes nothing") {
  const auto [text, error] = GENERATE(table<std::string, std::string>({
      {"time t;", "1:1: error: the clock is declared otherwise in another file"},
      {"event name;", "1:7: error: the event field is declared otherwise in another file"},
      {"field x: float;", "1:7: error: the field 'x' is declared otherwise in another file"},
      {"field x: int hold;", "1:7: error: the field 'x' is declared otherwise in another file"},
      {"extern f(int): int;", "1:8: error: the extern 'f' is declared otherwise in another file"},
      {"feature A { formula R: always y; }", "1:9: error: two features are named 'A'"},
      {"formula Ever: always y;", "1:9: error: two properties are named 'Ever'"},
      {"formula S: always (x == \"on\");",
       "1:20: error: 'x' is used as text here, but is declared as a number"},
      {"formula S: always (x > A.n);", "1:24: error: 'A.n' is private to its feature"},
      {"property S: Quiet;", "1:13: error: no property is named 'Quiet'"},
  }));
  Catalog catalog = sound_catalog({R"(time rows; event kind; field x: int; extern f(int): bool;
      feature A { const n = 1; formula R: always (x > n); }
      formula Ever: always ok; property Quiet: absence_of Error;)"});
  const std::string before = outline(joint_spec(catalog, {0}));
  const Added added = catalog.add_text({"b.vigil", text + " feature B {}"});
  CHECK(headlines(added.diagnostics, catalog) == "b.vigil:" + error + "\n");
  CHECK(added.refused == Names{"b.vigil"});
  CHECK(outline(joint_spec(catalog, catalog.all())) == before);
  CHECK(catalog.add_text({"b.vigil", "feature B {}"}).features == Configuration{1});
}

TEST_CASE("a folder's broken files are reported, and the others kept") {
  const Folder folder;
  folder.write("a.vigil", "feature A {}");
  folder.write("b.vigil", "feature B {\n  rank;\n}");
  folder.write("c.vigil", "feature A {}");
  folder.write("inner/d.VIGIL", "feature D {}");
  folder.write(".#a.vigil", "an editor's lock");
  folder.write("notes.txt", "no features");
  const std::string root = folder.path.string();
  const std::string errors = root + "/b.vigil:2:7: error: expected a number, found ';'\n" + root +
                             "/c.vigil:1:9: error: two features are named 'A'\n";
  Catalog catalog;
  const Added added = catalog.add_paths({root, root + "/inner/../a.vigil"});
  CHECK(headlines(added.diagnostics, catalog) == errors);
  CHECK(names_of(catalog, added.features) == Names{"A", "D"});

  const Catalog earlier = catalog;
  CHECK(headlines(catalog.add_path(root).diagnostics, catalog) == errors);
  CHECK(catalog.source().text == earlier.source().text);

  folder.write("b.vigil", "feature B {}");
  CHECK(catalog.add_path(root).features == Configuration{2});
  CHECK(earlier.size() == 2);

  folder.write("b.vigil", "feature Changed {}");
  Catalog pinned;
  CHECK(pinned.add_text(catalog.file_of(2)).ok());
  pinned.add_path(root);
  CHECK(names_of(pinned, pinned.all()) == Names{"B", "A", "D"});
  CHECK(headlines(catalog.add_path(root + "/e.vigil").diagnostics, catalog) ==
        "error: cannot read " + root + "/e.vigil: No such file or directory\n");
}

TEST_CASE("loose ends are told once all files are in") {
  const Catalog catalog = sound_catalog(
      {"resource memory;\nfeature A { needs drivr, B; excludes Gone; uses memroy 1; }",
       "const limit = 1; feature B { provides driver; uses Memory 1; }"},
      {.settings = {{"limt", "2"}, {"limit", "2"}}});
  std::string text;
  for (const Diagnostic& one : catalog.loose_ends())
    text += headlines({one}, catalog) + one.help + "\n";
  CHECK(text == R"(error: --set limt: the specification has no const 'limt'
did you mean 'limit'?
a.vigil:2:49: error: 'memroy' is not a declared resource
did you mean 'memory'?
a.vigil:2:19: warning: no feature provides 'drivr', so this need cannot be met
did you mean 'driver'?
a.vigil:2:38: warning: no feature provides 'Gone', so this excludes nothing
add a file with a feature that does
)");
}

TEST_CASE("a configuration is found by its names") {
  const Catalog catalog = sound_catalog({"feature Graph {} feature Text {}"});
  std::string error;
  CHECK(configuration_of(catalog, {"Text", "Graph", "Text"}, error) == Configuration{0, 1});
  CHECK_FALSE(configuration_of(catalog, {"Grpah"}, error));
  CHECK(error == "no feature is named 'Grpah'\n  help: did you mean 'Graph'?");
}

}  // namespace
}  // namespace vigil::features
