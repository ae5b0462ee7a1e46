// Prints how many of three rows violate.
#include <stdio.h>

#include "oven_c.h"

int main(void) {
  const uint8_t heats[] = {50, 100, 250};
  oven_monitor monitor;
  oven_init(&monitor);
  for (int i = 0; i < 3; ++i) {
    const oven_row row = {.heat = heats[i], .has_heat = true};
    if (oven_step(&monitor, &row) != OVEN_STATUS_OK) return 1;
  }
  printf("%d\n", (int)oven_violations_of(&monitor, (oven_property)0));
  oven_destroy(&monitor);
}
