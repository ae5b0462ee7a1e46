// Uses two monitors from C, and says on which line a check failed.
#include "notes_c.h"
#include "pump_c.h"

#define EXPECT(condition) \
  if (!(condition)) return __LINE__

static void remember(void* context, const pump_violation* violation) {
  *(pump_violation*)context = *violation;
}

int use_pump_from_c(void) {
  static pump_monitor monitor;
  static uint8_t saved[PUMP_MAX_SAVED_SIZE];
  pump_violation last = {0};
  pump_row row = {.now = 100, .start = true, .mode = PUMP_MODE_VALUE_RUN, .has_mode = true};
  pump_init(&monitor);
  pump_on_violation(&monitor, remember, &last);
  EXPECT(pump_step(&monitor, &row) == PUMP_STATUS_OK);
  const size_t size = pump_save(&monitor, saved, sizeof saved);
  pump_reset(&monitor);
  EXPECT(pump_restore(&monitor, saved, size) == PUMP_STATUS_OK);
  EXPECT(pump_verdict_of(&monitor, PUMP_PROPERTY_FLOWS) == PUMP_VERDICT_INCONCLUSIVE);
  EXPECT(pump_advance_to(&monitor, 151) == PUMP_STATUS_OK);
  EXPECT(last.property == PUMP_PROPERTY_FLOWS && last.row == 0 && last.time == 100 &&
         last.count == 1);
  EXPECT(pump_step(&monitor, &row) == PUMP_STATUS_TIME_WENT_BACK);
  row.now = 200;
  row.mode = (pump_ModeValue)256;
  EXPECT(pump_step(&monitor, &row) == PUMP_STATUS_OUT_OF_RANGE);
  EXPECT(!pump_overflowed(&monitor, PUMP_PROPERTY_RESTS));
  EXPECT(pump_finish(&monitor) == PUMP_STATUS_OK);
  EXPECT(pump_verdict_of(&monitor, PUMP_PROPERTY_RESTS) == PUMP_VERDICT_HOLDS);
  EXPECT(pump_name_of(PUMP_PROPERTY_RESTS)[0] == 'R');
  pump_destroy(&monitor);
  return 0;
}

int use_notes_from_c(void) {
  notes_monitor monitor;
  const notes_value tags[] = {notes_int(1), notes_text("bad")};
  const notes_row rows[] = {{.event = "ask", .load = notes_float(0.1), .tags = notes_list(tags, 1)},
                            {.time = 1, .event = "answer", .tags = notes_list(tags, 2)},
                            {.time = 2, .load = notes_text("high")}};
  notes_init(&monitor);
  EXPECT(notes_step_batch(&monitor, rows, 3) == NOTES_STATUS_OUT_OF_RANGE);
  EXPECT(notes_rows(&monitor) == 2);
  EXPECT(notes_verdict_of(&monitor, NOTES_PROPERTY_ANSWERED) == NOTES_VERDICT_HOLDS);
  EXPECT(notes_violations_of(&monitor, NOTES_PROPERTY_TAGGED) == 1);
  notes_destroy(&monitor);
  return 0;
}
