/* Goes wrong as it loads, in the way that the environment names. */
#include <pthread.h>
#include <stdlib.h>

#include "vigil/feature/feature.h"

static void* idle(void* argument) { return argument; }

__attribute__((constructor)) static void start(void) {
  const char* how = getenv("VIGIL_ON_LOAD");
  pthread_t thread;
  if (strcmp(how, "abort") == 0) abort();
  if (strcmp(how, "early") == 0) VIGIL_EMIT("early");
  if (strcmp(how, "thread") == 0) pthread_create(&thread, NULL, idle, NULL);
  if (strcmp(how, "exit") == 0) {
    puts("no licence");
    exit(4);
  }
  if (strcmp(how, "open") == 0 && fopen("/dev/null", "r")) return;
  for (;;) {
  }
}

VIGIL_FEATURE(late) {}
