#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/monitor/settings.h"
#include "approval/desk/desk.h"
#include "approval/dispatch/dispatcher.h"
#include "approval/web/settings.h"
#include "milter/server.h"
#include "sandbox/settings.h"
#include "storage/queue/store.h"
#include "storage/settings.h"
#include "triage/worker.h"

namespace mailcell::approval::views {}

// What all of the application speaks of.
namespace mailcell::app {
namespace decision = storage::decision;
namespace dispatch = approval::dispatch;
namespace intake = storage::intake;
namespace lookup = storage::lookup;
namespace views = approval::views;
namespace web = approval::web;
using storage::Actor, storage::Decision, storage::HealthSnapshot, storage::MessageState,
    storage::Proposal, storage::ProposalState, storage::QueueQuery, storage::QueueRow,
    storage::Seen, storage::StorageSettings, storage::Store, storage::Ticket;
}  // namespace mailcell::app

namespace mailcell::app::inline config {

inline constexpr const char* kSystemConfigPath = "/etc/mailcell/mailcell.toml";
inline constexpr const char* kSystemReviewSocket = "/run/mailcell/review.sock";

enum class Role { kMilter, kTriage, kDispatch, kWeb, kMonitor, kReview };
constexpr auto NamesOf(Role) {
  return std::array{"milter", "triage", "dispatch", "web", "monitor", "review"};
}
// Each of `lists` has names with commas between them.
Result<std::vector<Role>> ParseRoles(const std::vector<std::string>& lists);

struct ReviewSettings {
  std::string socket;  // Empty for none.
  std::string group = "mailcell-review";
};

struct Config {
  std::string path;  // Empty for the built-in defaults.
  std::string text;
  StorageSettings storage{.state_dir = "/var/lib/mailcell"};
  std::vector<Role> roles{Role::kMilter, Role::kTriage,  Role::kDispatch,
                          Role::kWeb,    Role::kMonitor, Role::kReview};
  milter::MilterSettings milter;
  sandbox::SandboxSettings sandbox;
  triage::TriageSettings triage;
  dispatch::ReplySettings reply;
  std::optional<web::WebSettings> web;
  monitor::MonitorSettings monitor;
  ReviewSettings review;
  bool for_reviewer = false;  // The service runs this command for one.

  bool Runs(Role role) const { return std::ranges::count(roles, role) > 0; }
  bool LeavesCellsToOthers() const {
    return for_reviewer || (storage.shared() && !Runs(Role::kTriage));
  }
};

// `flag` if it is not empty, else $MAILCELL_CONFIG, else the system's file.
std::string ConfigPath(const std::string& flag);
// Only the system's file may be missing; then the quickstart's trial is taken, if there is one. A
// kUsage error lists every fault, each on a line with its file and line number.
Result<Config> LoadConfig(const std::string& flag);
// Relative paths in `text` are taken from the directory of `path`.
Result<Config> ParseConfig(std::string_view text, const std::string& path);

approval::DeskSettings DeskSettingsOf(const Config& config);

// Other commands and roles can do without a socket and a mailbox.
Status CheckMilterIsConfigured(const Config& config);

}  // namespace mailcell::app::inline config
