/* What passes between an implementation and whatever runs it: the explorer, or a host.
 * Implementations include feature.h.
 *
 * This is a binary interface. A later version only adds to the end of VigilApi, so a library runs
 * under any table whose version is at least its own. */
#ifndef VIGIL_FEATURE_ABI_H
#define VIGIL_FEATURE_ABI_H

#include <stddef.h>
#include <stdint.h>

#define VIGIL_FEATURE_VERSION 1
/* The entry `name` is a VigilEntry, exported as this prefix and then `name`. */
#define VIGIL_ENTRY_PREFIX "vigil_feature_"

typedef struct VigilPlace {
  const char* file; /* Lives as long as the library. */
  uint32_t line;
} VigilPlace;

enum { VigilMissing, VigilBool, VigilInteger, VigilNumber, VigilText };

typedef struct VigilValue {
  uint32_t kind;
  int64_t integer; /* Also a Boolean, as 0 or 1. */
  double number;
  const char* text;
  size_t size;
} VigilValue;

typedef struct VigilField {
  const char* name;
  VigilValue value;
} VigilField;

/* All zeros is unlocked. The words belong to whatever runs the implementation. */
typedef struct VigilMutex {
  uint64_t words[2];
} VigilMutex;

typedef uint64_t VigilTask;

/* One task runs at a time, and another can take over only within yield, join, lock, a wait and
 * sleep, or when it ends. A task's own feature is that of the entry from which it descends. */
typedef struct VigilApi {
  uint32_t version;
  /* Copies all that it is given. */
  void (*emit)(VigilPlace, const char* event, const VigilField* fields, size_t count);
  /* One of 0 to count - 1. */
  uint32_t (*choose)(VigilPlace, uint32_t count);
  void (*yield)(VigilPlace);
  /* Copies the name. The new task is ready, and the caller goes on. */
  VigilTask (*spawn)(VigilPlace, const char* name, void (*run)(void*), void* argument);
  void (*join)(VigilPlace, VigilTask);
  /* The calling task may be left in wait_until when all others have ended, and that is no deadlock.
   */
  void (*daemon)(VigilPlace);
  void (*lock)(VigilPlace, VigilMutex*);
  void (*unlock)(VigilPlace, VigilMutex*);
  /* Returns with `ready` true. It is called at any scheduling point, and must only read; but not
   * the clock, which does not stop for it. */
  void (*wait_until)(VigilPlace, int (*ready)(void*), void* argument);
  void (*sleep)(VigilPlace, int64_t nanoseconds);
  /* Nanoseconds since the start. */
  int64_t (*now)(VigilPlace);
  /* An assumption or an assertion is false. Neither returns. */
  void (*discard)(VigilPlace, const char* condition);
  void (*fail)(VigilPlace, const char* message);
  /* VigilMissing if the context lacks the name. A text ends with a zero, and outlives the task. */
  VigilValue (*context)(VigilPlace, const char* name);
  /* The one object of that name: zeroed, aligned to 64, and given to `start`, if that is not null,
   * by the first call. `start` must reach no scheduling point. All calls must give one size. */
  void* (*share)(VigilPlace, const char* name, size_t size, void (*start)(void*));
  /* As wait_until, but it also returns once the time has passed. It gives the value of `ready`. */
  int (*wait_for)(VigilPlace, int64_t nanoseconds, int (*ready)(void*), void* argument);
} VigilApi;

typedef struct VigilEntry {
  uint32_t version;
  const VigilApi** api; /* Set this before any task of the library runs. */
  void (*run)(void*);   /* The feature's first task. Its argument is null. */
} VigilEntry;

#endif
