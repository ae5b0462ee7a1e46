// `vigil mine`
#pragma once

#include "mine_flags.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

report::Status run_mine(MineFlags flags);

}  // namespace vigil::cli
