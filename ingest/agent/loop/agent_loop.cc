#include "ingest/agent/loop/agent_loop.h"

namespace mailcell {

Result<TriageResult> RunAgentLoop(const Ticket& /*ticket*/, const Consultation& /*consultation*/,
                                  Broker& /*broker*/) {
  return Fail(Code::kFailed, "this guest has no agent loop");
}

}  // namespace mailcell
