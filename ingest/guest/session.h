// The guest's side of the conversation in base/protocol/frame.h.
#pragma once

#include <optional>
#include <string_view>

#include "base/protocol/job.h"
#include "base/protocol/report.h"
#include "base/protocol/triage.h"
#include "ingest/agent/builtin_agent.h"
#include "ingest/agent/loop/agent_loop.h"

namespace mailcell::ingest::guest {

// What a cell does with its message. The tests' guest derives from it in order to misbehave.
class GuestWork {
 public:
  virtual ~GuestWork() = default;

  // Runs once, before the snapshot, so that no cell pays for it.
  virtual Status Load();
  virtual Report Detonate(const DetonationJob& job, std::string_view content);
  virtual TriageResult Triage(const Report& report, const TriageContext& context, Broker& broker);
  virtual Result<TriageResult> Consult(const agent::loop::Assignment& assignment,
                                       const Consultation& consultation, Broker& broker);

 private:
  std::optional<agent::BuiltinAgent> agent_;
};

// Starts the system and serves one message. Returns only if that fails, with the exit status,
// after printing the cause on the console for the host to find.
int RunGuest(GuestWork& work);

}  // namespace mailcell::ingest::guest
