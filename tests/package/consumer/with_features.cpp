// Prints how many paths the lamp has, and then what it does when it runs.
#include <iostream>

#include "vigil/host/system.h"

int main() {
  namespace host = vigil::host;
  host::Catalog catalog;
  if (!catalog.add_path(FEATURES).errors.empty()) return 1;
  const host::Assurance assurance = host::assure(catalog, {"Lamp"}, {});
  if (!assurance.assured) std::cerr << assurance.text;
  std::cout << assurance.paths.paths;

  host::SystemOptions options;
  options.real_time = false;
  options.on_event = [](const host::Event& event) { std::cout << ' ' << event.name; };
  host::System system(catalog, {}, options);
  system.start({"Lamp"});
  return system.run_for({}) ? 1 : 0;
}
