#include <algorithm>

#include "app/doctor/examination.h"
#include "app/hold_queue.h"
#include "app/mta/checks.h"
#include "app/mta/spellings.h"
#include "storage/queue/account_store.h"

namespace mailcell::app::doctor {
namespace {

Duration LongestWait(const milter::MilterSettings& milter) {
  Duration longest = std::chrono::seconds(8);  // For a database that is locked.
  for (const intake::Mailbox& mailbox : milter.mailboxes) {
    if (mailbox.gate) longest = std::max(longest, mailbox.gate->deadline);
  }
  return longest;
}

// Any gate may quarantine, since a rejection becomes that when a mail has other recipients.
void ExamineGates(const Examination& exam, const milter::MilterSettings& milter) {
  bool holds = false;
  for (const intake::Mailbox& mailbox : milter.mailboxes) {
    if (!mailbox.gate) continue;
    const storage::GatePolicy& gate = *mailbox.gate;
    holds = holds || std::max({gate.unchecked, gate.suspicious, gate.dangerous,
                               gate.on_deadline}) >= storage::GateAction::kQuarantine;
    exam.Ok("gate", fmt::format("{}: dangerous {}, suspicious {}, unchecked {}; after {} {}",
                                mailbox.address, Name(gate.dangerous), Name(gate.suspicious),
                                Name(gate.unchecked), FormatDuration(gate.deadline),
                                Name(gate.on_deadline)));
  }
  const auto is_gated = [](const intake::Mailbox& mailbox) { return mailbox.gate.has_value(); };
  if (std::ranges::any_of(milter.mailboxes, is_gated))
    exam.Add(mta::CheckSpellings(mta::TablesOfJoinedMta(*milter.socket)));
  if (!holds) return;
  if (const Status able = ProbeHoldQueue(milter); !able.ok()) {
    std::string_view advice = able.error().message;
    const std::string why(TakeLine(advice));
    exam.Warn("gate", "`mailcell release` cannot work for this user: " + why,
              advice.empty() ? "Mend that, or set milter.release_command." : advice);
  }
}

void ExamineWebDesk(const Examination& exam, const web::WebSettings& web,
                    const StorageSettings& storage) {
  const Status listening = milter::MilterSocket{.host = web.address, .port = web.port}.Probe();
  if (!listening.ok())
    return exam.Warn("web", listening.error().message,
                     "Start the service; if it runs, its log says why.");
  const auto store = storage::AccountStore::Open(storage);
  const Result<std::vector<storage::WebAccount>> accounts =
      store.ok() ? (*store)->List() : store.error();
  if (accounts.ok() && accounts->empty())
    return exam.Warn("web", "nobody can log in to the desk", "mailcell account add NAME");
  exam.Ok("web", fmt::format("the desk listens on port {} of {}", web.port, web.address));
}

}  // namespace

void ExamineIntake(const Examination& exam, const Config& config) {
  if (config.web && config.Runs(Role::kWeb)) ExamineWebDesk(exam, *config.web, config.storage);
  if (!config.milter.socket || !config.Runs(Role::kMilter)) return;
  const milter::MilterSocket& socket = *config.milter.socket;
  if (const Status listening = socket.Probe(); listening.ok()) {
    exam.Ok("milter", "listening on " + socket.ForLibmilter());
  } else {
    exam.Warn("milter", listening.error().message + "; is `mailcell serve` running?",
              "Start it; from the package, `sudo systemctl start mailcell`.");
  }
  for (const Check& check : mta::CheckMta(config, LongestWait(config.milter))) exam.Add(check);
  ExamineGates(exam, config.milter);
}

}  // namespace mailcell::app::doctor
