// Prints how many of three rows violate.
#include <cstdio>

#include "heat_rules.h"

int main() {
  heat_rules::Monitor monitor;
  for (const int heat : {50, 100, 250}) {
    heat_rules::Row row;
    row.heat = heat;
    if (monitor.step(row) != vigil::Status::Ok) return 1;
  }
  std::printf("%d\n", static_cast<int>(monitor.outcome(heat_rules::Property::kCool).violations));
}
