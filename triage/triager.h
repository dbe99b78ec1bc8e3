// The second half of a cell's work, from the seal to the outcome that the host keeps.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/host/event.h"
#include "sandbox/cell.h"
#include "storage/lookup/action_rules.h"
#include "storage/queue/jobs.h"
#include "triage/drafting.h"
#include "triage/knowledge/knowledge_base.h"
#include "triage/llm/language_model.h"

namespace mailcell::triage {

struct TriageSettings {
  std::int64_t attempts = 3;
  Duration retry_delay = std::chrono::seconds(10);  // Doubles with each attempt.
  std::map<std::string, DraftingSettings> mailboxes;
  llm::ModelSettings model;
  storage::lookup::LookupSettings lookups;
  std::vector<storage::lookup::ActionRules> actions;
  std::vector<ProposalRule> rules;
};

// One mailbox's private material, as it is now.
struct MailboxResources {
  DraftingSettings drafting;
  TriageContext context;
  const knowledge::KnowledgeBase* library = nullptr;
};

// Any thread may call.
class Triager {
 public:
  // Both must outlive it. With no `jobs` there is no thread, no past answer and no daily budget.
  Triager(const TriageSettings& settings, storage::Jobs* jobs)
      : settings_(&settings), jobs_(jobs), model_(settings.model) {}

  // A failure is the host's fault, and no message's.
  Result<MailboxResources> Gather(const std::string& mailbox);
  // Runs the built-in model and then, where that is allowed, the language model. If only the
  // second fails, the outcome is the first's and says so. Kills the cell. No language model runs
  // before `await_report` has succeeded, so nothing that one is talked into can erase a finding.
  Result<storage::TriageOutcome> Triage(sandbox::SealedCell& cell,
                                        const MailboxResources& resources,
                                        const storage::TriageJob& job, const host::Journal& journal,
                                        const std::function<Status()>& await_report = {});

 private:
  class Run;

  const TriageSettings* settings_;
  storage::Jobs* jobs_;
  llm::LanguageModel model_;
  std::mutex mutex_;
  std::map<std::string, knowledge::KnowledgeBase> libraries_;  // By mailbox. Guarded by mutex_.
};

}  // namespace mailcell::triage
