/* What a feature's implementation is written against, in C99 or C++17. There is nothing to link.
 *
 *   VIGIL_FEATURE(oxygen_text) {
 *     VIGIL_EMIT("view oxygen");
 *     VIGIL_YIELD();
 *     VIGIL_EMIT("oxygen shown", vigil_integer("level", 90 + VIGIL_CHOOSE(10)));
 *   }
 *
 * C++ also has the functions of namespace vigil::feature. See docs/implementations.md. */
#ifndef VIGIL_FEATURE_FEATURE_H
#define VIGIL_FEATURE_FEATURE_H

#include <stdio.h>
#include <string.h>

#include "abi.h"

#ifdef __cplusplus
#define VIGIL_EXPORTED extern "C" __attribute__((visibility("default")))
extern "C" {
#else
#define VIGIL_EXPORTED __attribute__((visibility("default")))
#endif

/* Weak and visible, so that a library's files, and the libraries that it links, have one. */
extern const VigilApi* vigil_api;
/* NOLINTNEXTLINE(misc-definitions-in-headers) */
__attribute__((weak, visibility("default"))) const VigilApi* vigil_api;

#ifdef __cplusplus
}
#endif

/* Defines an entry: the first task of a feature. A body follows. */
/* NOLINTBEGIN(misc-use-anonymous-namespace) */
#define VIGIL_FEATURE(name)                                                                  \
  static void vigil_run_##name(void*);                                                       \
  VIGIL_EXPORTED const VigilEntry vigil_feature_##name = {VIGIL_FEATURE_VERSION, &vigil_api, \
                                                          vigil_run_##name};                 \
  static void vigil_run_##name(__attribute__((unused)) void* vigil_unused)
/* NOLINTEND(misc-use-anonymous-namespace) */

#define VIGIL_HERE vigil_place(__FILE__, __LINE__)

/* VIGIL_EMIT(event, fields...) adds a row to the trace. */
#define VIGIL_EMIT(...) VIGIL_EMIT_FIELDS(__VA_ARGS__, vigil_field("", VigilMissing))
#define VIGIL_EMIT_FIELDS(event, ...)                              \
  do {                                                             \
    const VigilField vigil_fields[] = {__VA_ARGS__};               \
    vigil_api->emit(VIGIL_HERE, event, vigil_fields,               \
                    sizeof vigil_fields / sizeof(VigilField) - 1); \
  } while (0)

#define VIGIL_CHOOSE(count) vigil_api->choose(VIGIL_HERE, count)
#define VIGIL_SPAWN(name, run, argument) vigil_api->spawn(VIGIL_HERE, name, run, argument)
#define VIGIL_DAEMON() vigil_api->daemon(VIGIL_HERE)
#define VIGIL_UNLOCK(mutex) vigil_api->unlock(VIGIL_HERE, mutex)
#define VIGIL_NOW_MS() (vigil_api->now(VIGIL_HERE) / 1000000)
#define VIGIL_SHARED(type, name) ((type*)vigil_api->share(VIGIL_HERE, name, sizeof(type), NULL))
#define VIGIL_ASSUME(holds) ((holds) ? (void)0 : vigil_api->discard(VIGIL_HERE, #holds))
#define VIGIL_ASSERT(holds) ((holds) ? (void)0 : vigil_api->fail(VIGIL_HERE, #holds))

/* The scheduling points. */
#define VIGIL_YIELD() vigil_api->yield(VIGIL_HERE)
#define VIGIL_JOIN(task) vigil_api->join(VIGIL_HERE, task)
#define VIGIL_LOCK(mutex) vigil_api->lock(VIGIL_HERE, mutex)
#define VIGIL_WAIT_UNTIL(ready, argument) vigil_api->wait_until(VIGIL_HERE, ready, argument)
#define VIGIL_WAIT_FOR_MS(time, ready, argument) \
  vigil_api->wait_for(VIGIL_HERE, vigil_nanoseconds(time), ready, argument)
#define VIGIL_SLEEP_MS(time) vigil_api->sleep(VIGIL_HERE, vigil_nanoseconds(time))

/* To read a name that the context lacks, or as another kind, fails as an assertion does. */
#define VIGIL_CONTEXT_HAS(name) (vigil_api->context(VIGIL_HERE, name).kind != VigilMissing)
#define VIGIL_CONTEXT_BOOL(name) (vigil_context(VIGIL_HERE, name, VigilBool).integer != 0)
#define VIGIL_CONTEXT_NUMBER(name) (vigil_context(VIGIL_HERE, name, VigilNumber).number)
#define VIGIL_CONTEXT_TEXT(name) (vigil_context(VIGIL_HERE, name, VigilText).text)

static inline VigilPlace vigil_place(const char* file, uint32_t line) {
  const VigilPlace place = {file, line};
  return place;
}

static inline int64_t vigil_nanoseconds(int64_t milliseconds) {
  if (milliseconds < 0) return -1;
  return milliseconds > INT64_MAX / 1000000 ? INT64_MAX : milliseconds * 1000000;
}

static inline VigilField vigil_field(const char* name, uint32_t kind) {
  const VigilField field = {name, {kind, 0, 0, "", 0}};
  return field;
}

static inline VigilField vigil_bool(const char* name, int64_t value) {
  VigilField field = vigil_field(name, VigilBool);
  field.value.integer = value != 0;
  return field;
}

static inline VigilField vigil_integer(const char* name, int64_t value) {
  VigilField field = vigil_field(name, VigilInteger);
  field.value.integer = value;
  return field;
}

static inline VigilField vigil_number(const char* name, double value) {
  VigilField field = vigil_field(name, VigilNumber);
  field.value.number = value;
  return field;
}

/* A null text is a missing value. */
static inline VigilField vigil_text(const char* name, const char* value) {
  VigilField field = vigil_field(name, VigilMissing);
  if (value) {
    field.value.kind = VigilText;
    field.value.text = value;
    field.value.size = strlen(value);
  }
  return field;
}

static inline VigilValue vigil_context(VigilPlace place, const char* name, uint32_t kind) {
  VigilValue value = vigil_api->context(place, name);
  if (kind == VigilNumber && value.kind == VigilInteger) {
    value.kind = VigilNumber;
    value.number = (double)value.integer;
  }
  if (value.kind != kind) {
    char message[200];
    snprintf(message, sizeof message, "the context has no %s `%.150s`",
             kind == VigilBool ? "Boolean" : (kind == VigilText ? "text" : "number"), name);
    vigil_api->fail(place, message);
  }
  return value;
}

#ifdef __cplusplus
#include "cxx.h"
#endif

#endif
