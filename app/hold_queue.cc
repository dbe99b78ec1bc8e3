#include "app/hold_queue.h"

#include <unistd.h>

#include "base/files.h"
#include "base/host/accounts.h"
#include "base/process.h"

namespace mailcell::app {
namespace {

constexpr int kNotHeld = 3;

std::string ReleaseHelper() { return BesideProgram("mailcell-release"); }

Result<Output> RunReleaseHelper(const milter::MilterSettings& settings,
                                const std::vector<std::string>& arguments) {
  std::vector<std::string> argv = settings.release_command;
  const bool by_sudo = argv.empty() && geteuid() != 0;
  if (argv.empty()) argv = {ReleaseHelper()};
  if (by_sudo) argv.insert(argv.begin(), {"sudo", "-n"});
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  Result<Output> output = RunCommand({.argv = argv}, {}, std::chrono::minutes(2));
  if (output.ok() && (output->exit.succeeded() || output->exit.status == kNotHeld)) return output;
  const std::string why = output.ok()
                              ? fmt::format("{} {}: {}", argv.front(), output->exit.Describe(),
                                            CollapseSpace(output->err))
                              : output.error().message;
  if (!by_sudo || Contains(why, "mailcell-release:")) return Error{Code::kFailed, why};
  return Fail(Code::kFailed,
              "{}\nOnly root may change the hold queue. Run this as root, or put into "
              "/etc/sudoers.d/mailcell: {}",
              why, SudoersLine());
}

}  // namespace

Result<storage::Hold> TakeFromHold(const milter::MilterSettings& settings, storage::Hold how,
                                   const std::string& queue_id, const std::string& id) {
  if (queue_id.empty())
    return Fail(Code::kFailed,
                "the MTA did not tell its queue id for {}; see milter_end_of_data_macros", id);
  ASSIGN_OR_RETURN(
      const Output output,
      RunReleaseHelper(settings,
                       {how == storage::Hold::kReleased ? "release" : "discard", queue_id, id}));
  return output.exit.succeeded() ? how : storage::Hold::kGone;
}

Status ProbeHoldQueue(const milter::MilterSettings& settings) {
  RETURN_IF_ERROR(RunReleaseHelper(settings, {"check"}));
  return {};
}

std::string SudoersLine() {
  return fmt::format("{} ALL=(root) NOPASSWD: {}", host::UserName(geteuid()), ReleaseHelper());
}

}  // namespace mailcell::app
