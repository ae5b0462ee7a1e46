#include "vigil/runner/path.h"

namespace vigil::runner {

std::string_view name_of(StepKind kind) {
  switch (kind) {
    case StepKind::Start: return "start";
    case StepKind::Choose: return "choose";
    case StepKind::Yield: return "yield";
    case StepKind::Join: return "join";
    case StepKind::Lock: return "lock";
    case StepKind::Wait: return "wait";
    case StepKind::Sleep: return "sleep";
    case StepKind::Finish: return "finish";
  }
  return {};
}

std::string_view name_of(EndingKind kind) {
  switch (kind) {
    case EndingKind::Done: return "done";
    case EndingKind::StepBound: return "step bound";
    case EndingKind::SizeBound: return "size bound";
    case EndingKind::Assumed: return "assumed away";
    case EndingKind::Assertion: return "assertion";
    case EndingKind::Deadlock: return "deadlock";
    case EndingKind::Crash: return "crash";
    case EndingKind::Exit: return "exit";
    case EndingKind::Exception: return "exception";
    case EndingKind::Hang: return "hang";
    case EndingKind::Misuse: return "misuse";
    case EndingKind::Thread: return "thread";
    case EndingKind::Diverged: return "diverged";
  }
  return {};
}

}  // namespace vigil::runner
