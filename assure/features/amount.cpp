#include "vigil/features/amount.h"

namespace vigil::features {

std::string to_string(Amount amount) { return to_string(trace::Decimal{amount.billionths}); }

}  // namespace vigil::features
