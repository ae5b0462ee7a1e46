#include <vigil/feature/feature.h>

static int ticks;

VIGIL_FEATURE(Ticker) {
  while (ticks < 8) {
    VIGIL_EMIT("tick", vigil_integer("n", ++ticks));
    VIGIL_SLEEP_MS(100);
  }
}

VIGIL_FEATURE(Holder) {
  VigilMutex* mutex = VIGIL_SHARED(VigilMutex, "mutex");
  for (int i = 0; i < 3; ++i) {
    VIGIL_LOCK(mutex);
    VIGIL_EMIT("locked");
    VIGIL_SLEEP_MS(30);
    VIGIL_EMIT("unlocked");
    VIGIL_UNLOCK(mutex);
    VIGIL_SLEEP_MS(30);
  }
}

VIGIL_FEATURE(Latecomer) {
  VigilMutex* mutex = VIGIL_SHARED(VigilMutex, "mutex");
  VIGIL_SLEEP_MS(15);
  VIGIL_LOCK(mutex);
  VIGIL_EMIT("got it");
  VIGIL_UNLOCK(mutex);
}

VIGIL_FEATURE(Server) {
  for (int i = 0; i < 3; ++i) {
    VIGIL_EMIT("asked");
    VIGIL_SLEEP_MS(40);
    VIGIL_EMIT("answered");
    VIGIL_SLEEP_MS(40);
  }
}

VIGIL_FEATURE(Dice) {
  for (int i = 0; i < 4; ++i) VIGIL_EMIT("threw", vigil_integer("n", VIGIL_CHOOSE(6)));
}

VIGIL_FEATURE(Reader) {
  for (int i = 0; i < 4; ++i) {
    const int level = (int)VIGIL_CONTEXT_NUMBER("level");
    VIGIL_ASSERT(level < 10);
    VIGIL_EMIT("read", vigil_integer("n", level));
    VIGIL_SLEEP_MS(100);
  }
}

/* These go wrong only after more steps than the search is allowed. */
static void bide(void) {
  for (int i = 0; i < 30; ++i) VIGIL_SLEEP_MS(1);
}

VIGIL_FEATURE(Asserter) {
  bide();
  VIGIL_ASSERT(1 > 2);
}

VIGIL_FEATURE(Garbler) {
  VIGIL_EMIT("size", vigil_integer("size", 1));
  bide();
  VIGIL_EMIT("size", vigil_text("size", "large"));
  VIGIL_EMIT("size", vigil_integer("size", -1));
}

static int never(void* unused) { return unused != NULL; }

VIGIL_FEATURE(Waiter) {
  bide();
  VIGIL_WAIT_UNTIL(never, NULL);
}

VIGIL_FEATURE(Spinner) {
  for (;;) VIGIL_YIELD();
}
