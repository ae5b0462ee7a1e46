#include <vigil/feature/feature.h>

extern const VigilEntry vigil_feature_answers;

VIGIL_FEATURE(links) { vigil_feature_answers.run(NULL); }
