#include "vigil/example/search.h"
