// The code of the features that benchmarks/choosing.cpp declares.
#include "vigil/feature/feature.h"

namespace {

struct Canvas {
  int points;
};

/// Whatever the canvas held is drawn too.
void draw_points(Canvas& canvas) {
  VIGIL_EMIT("view");
  const int foreign = canvas.points;
  canvas.points += 10;
  VIGIL_EMIT("drawn", vigil_integer("foreign", foreign));
}

void draw_in_mode(int mode) {
  VIGIL_EMIT("mode", vigil_integer("mode", mode));
  Canvas canvas{};
  draw_points(canvas);
}

}  // namespace

VIGIL_FEATURE(probe) {
  VIGIL_EMIT("read", vigil_integer("level", 90 + VIGIL_CHOOSE(2)));
  VIGIL_YIELD();
  VIGIL_EMIT("read", vigil_integer("level", 95));
}

VIGIL_FEATURE(own_canvas) {
  Canvas canvas{};
  draw_points(canvas);
}

VIGIL_FEATURE(shared_canvas) { draw_points(*VIGIL_SHARED(Canvas, "canvas")); }

VIGIL_FEATURE(in_mode_0) { draw_in_mode(0); }
VIGIL_FEATURE(in_mode_1) { draw_in_mode(1); }
VIGIL_FEATURE(in_mode_2) { draw_in_mode(2); }
VIGIL_FEATURE(in_mode_3) { draw_in_mode(3); }
