#include <sys/statvfs.h>
#include <unistd.h>

#include "app/doctor/examination.h"
#include "app/monitor/alerts.h"
#include "app/mta/advice.h"
#include "base/accounts.h"
#include "base/files.h"

namespace mailcell {
namespace {

void ExamineDisk(const Examination& exam, const Config& config, const std::string& folder) {
  struct statvfs disk {};
  if (statvfs(folder.c_str(), &disk) != 0) return;
  const std::uint64_t free = disk.f_bavail * disk.f_frsize;
  const std::size_t floor = config.milter.spool.min_free_bytes;
  const std::string detail =
      fmt::format("{} free; below {}, no mail is stored", FormatSize(free), FormatSize(floor));
  constexpr std::string_view kFix =
      "Free some, move state_dir, or run `mailcell purge --older-than 90d`.";
  if (!exam.Passed("disk", free < floor ? Error{Code::kFailed, detail} : Status(), kFix)) return;
  free < config.monitor.alerts.low_disk_bytes ? exam.Warn("disk", detail, kFix)
                                              : exam.Ok("disk", detail);
}

void ExamineQueue(const Examination& exam, const Config& config, const std::string& existing) {
  constexpr std::string_view kRestore =
      "If it is damaged, stop the service and run `mailcell restore --replace BACKUP`.";
  const auto store = Store::Open(config.state_dir, Store::IfMissing::kFail);
  if (!store.ok() && store.error().code == Code::kNotFound) {
    const Status writable =
        access(existing.c_str(), W_OK) == 0 ? Status() : SystemError("write to", existing);
    if (exam.Passed("storage", writable,
                    fmt::format("sudo install -d -m 700 -o {} {}", ShellWord(UserName(geteuid())),
                                ShellWord(config.state_dir)))) {
      exam.Ok("storage", store.error().message);
    }
    return;
  }
  if (!exam.Passed("storage", store, kRestore)) return;
  const Result<AuditHead> head = (*store)->VerifyAudit();
  if (!exam.Passed("storage", head, kRestore)) return;
  exam.Ok("storage",
          fmt::format("{}, with {} intact audit entries", config.state_dir, head->entries));
  for (const Alert& alert : AlertsFor((*store)->ReadVitals(), config)) {
    if (alert.code != "low_disk") exam.Warn("queue", alert.text, "mailcell status");
  }
}

}  // namespace

void ExamineStorage(const Examination& exam, const Config& config) {
  std::string existing = config.state_dir;
  while (!Exists(existing)) existing = DirectoryOf(existing);
  ExamineQueue(exam, config, existing);
  ExamineDisk(exam, config, existing);
  const std::optional<Duration>& keep = config.monitor.retention;
  exam.Ok("retention", keep ? fmt::format("finished mail is erased after {}", FormatDuration(*keep))
                            : "mail is kept for ever");
  if (!config.monitor.alerts.ReachSomeone() && !config.monitor.metrics) {
    exam.Warn("alerts", "stalled triage, unknown outcomes and low disk would only be logged",
              R"(Add to the configuration: [alerts] and below it to = "postmaster@YOUR-DOMAIN")");
  }
}

}  // namespace mailcell
