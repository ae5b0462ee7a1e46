#include <vigil/feature/feature.h>

// GCC makes such a static a unique symbol, which the loader shares between libraries.
inline int& visits() {
  static int count = 0;
  return count;
}

VIGIL_FEATURE(Guest) {
  const int shared = ++vigil::feature::shared<int>("visits");
  vigil::feature::emit("visit", {{"n", BUILD * 100 + ++visits() * 10 + shared}});
}
