/* Calls linked.c, and shares the account of plain.c. */
#include "vigil/feature/feature.h"

typedef struct Account {
  VigilMutex mutex;
  int balance;
} Account;

void audit(int balance);

VIGIL_FEATURE(auditor) {
  VIGIL_SLEEP_MS(31);
  audit(VIGIL_SHARED(Account, "account")->balance);
}
