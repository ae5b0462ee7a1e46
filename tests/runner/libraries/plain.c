/* Implementations in C99. */
#include "vigil/feature/feature.h"

VIGIL_FEATURE(letters) {
  VIGIL_EMIT("a");
  VIGIL_YIELD();
  VIGIL_EMIT("b");
}

VIGIL_FEATURE(digits) {
  VIGIL_EMIT("1");
  VIGIL_YIELD();
  VIGIL_EMIT("2");
}

VIGIL_FEATURE(c_fields) {
  VIGIL_EMIT("all", vigil_bool("b", 256), vigil_integer("i", -3), vigil_number("n", 0.5),
             vigil_text("t", "x"), vigil_text("none", NULL));
}

typedef struct Account {
  VigilMutex mutex;
  int balance;
} Account;

static void deposit(void* locking) {
  Account* account = VIGIL_SHARED(Account, "account");
  if (locking) VIGIL_LOCK(&account->mutex);
  const int seen = account->balance;
  VIGIL_YIELD();
  account->balance = seen + 1;
  if (locking) VIGIL_UNLOCK(&account->mutex);
}

VIGIL_FEATURE(bank) {
  int yes = 1;
  void* locking = VIGIL_CONTEXT_BOOL("locking") ? &yes : NULL;
  const VigilTask first = VIGIL_SPAWN("first", deposit, locking);
  const VigilTask second = VIGIL_SPAWN("second", deposit, locking);
  VIGIL_JOIN(first);
  VIGIL_JOIN(second);
  VIGIL_EMIT("total", vigil_integer("is", VIGIL_SHARED(Account, "account")->balance));
}

static int has_money(void* account) { return ((Account*)account)->balance > 0; }

VIGIL_FEATURE(saver) {
  VIGIL_SLEEP_MS(30);
  VIGIL_SHARED(Account, "account")->balance = 5;
}

VIGIL_FEATURE(spender) {
  VIGIL_WAIT_UNTIL(has_money, VIGIL_SHARED(Account, "account"));
  VIGIL_EMIT("spent", vigil_integer("at", VIGIL_NOW_MS()));
}

VIGIL_FEATURE(clerk) {
  VIGIL_DAEMON();
  VIGIL_WAIT_UNTIL(has_money, VIGIL_SHARED(Account, "account"));
}

VIGIL_FEATURE(picky) {
  const uint32_t n = VIGIL_CHOOSE(3);
  VIGIL_ASSUME(n != 1);
  VIGIL_ASSERT(n != 2);
}

VIGIL_FEATURE(reader) {
  VIGIL_EMIT("read", vigil_number("width", VIGIL_CONTEXT_NUMBER("width")),
             vigil_text("unit", VIGIL_CONTEXT_TEXT("unit")),
             vigil_bool("tall", VIGIL_CONTEXT_HAS("height")));
}

VIGIL_EXPORTED const VigilEntry vigil_feature_newer = {VIGIL_FEATURE_VERSION + 1, &vigil_api, NULL};
