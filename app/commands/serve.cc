#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "app/caller/server.h"
#include "app/commands/command.h"
#include "app/monitor/monitor.h"
#include "app/mta/spellings.h"
#include "app/supervisor.h"
#include "approval/web/web_desk.h"
#include "base/files.h"
#include "base/host/liveness.h"
#include "base/log.h"
#include "storage/queue/presence.h"

namespace mailcell::app::commands {
namespace {

// Without its set-group-id bit Postfix's postdrop does not fail, but waits for ever.
Status CheckSendmailCanWork(const dispatch::ReplySettings& reply) {
  constexpr const char* kMaildrop = "/var/spool/postfix/maildrop";
  std::error_code absent;
  if (!std::filesystem::equivalent(reply.sendmail, "/usr/sbin/sendmail", absent) ||
      prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) != 1 || !Exists(kMaildrop) ||
      access(kMaildrop, W_OK) == 0) {
    return {};
  }
  return Fail(Code::kUsage,
              "reply.sendmail cannot write {} from within the hardened unit; use reply.smtp, or "
              "the drop-in systemd/sendmail.conf among the examples",
              kMaildrop);
}

Status CheckWritable(const std::string& directory, std::string_view key) {
  std::string existing = directory;
  while (!Exists(existing)) existing = DirectoryOf(existing);
  if (access(existing.c_str(), W_OK) == 0) return {};
  return Fail(Code::kUsage, "{}: {}", key, SystemError("write to", existing).message);
}

// What the roles would otherwise find out only after a reload has stopped the old ones.
Status CheckRolesCanStart(const Config& config, const std::vector<Role>& roles) {
  RETURN_IF_ERROR(CheckWritable(config.storage.state_dir, "state_dir"));
  if (std::ranges::count(roles, Role::kMilter) > 0 && !config.milter.socket->path.empty()) {
    RETURN_IF_ERROR(CheckWritable(DirectoryOf(config.milter.socket->path), "milter.socket"));
  }
  return std::ranges::count(roles, Role::kDispatch) > 0 ? CheckSendmailCanWork(config.reply)
                                                        : Status();
}

// Made, or migrated, once for all roles. They wait for a server that is away.
Status PrepareStore(const StorageSettings& storage) {
  const auto store = Store::Open(storage, Store::IfMissing::kCreate);
  if (store.ok()) return {};
  if (!storage.shared() || store.error().code != Code::kBusy) return store.error();
  Log("storage-fault", {{"reason", store.error().message}});
  return {};
}

Status RunRole(Role role, const std::string& config_path) {
  RETURN_IF_ERROR(DieWithSupervisor());
  ASSIGN_OR_RETURN(const std::string text, ConfigFromSupervisor());
  ASSIGN_OR_RETURN(const Config config, ParseConfig(text, config_path));
  std::signal(SIGPIPE, SIG_IGN);
  if (role == Role::kReview) return caller::RunReviewSocket(config, TellSupervisorReady);
  ASSIGN_OR_RETURN(const auto opened, Store::Attach(config.storage));
  Store& store = *opened;
  switch (role) {
    case Role::kMilter: {
      const host::LivenessCheck alive([&](host::LivenessCheck::Answer answer) {
        if (config.milter.socket->Answers()) answer();
      });
      return milter::RunMilter(store.spool(), config.milter,
                               mta::RespellAsTheMtaDoes(config.milter), TellSupervisorReady);
    }
    case Role::kWeb: {
      ASSIGN_OR_RETURN(const auto accounts, storage::AccountStore::Open(config.storage));
      const std::jthread presence = storage::KeepPresent(store.queue(), "web");
      return web::RunWebDesk(approval::Desk(store, DeskSettingsOf(config)), *accounts,
                             config.web.value(), TellSupervisorReady);
    }
    case Role::kMonitor:
      return monitor::RunMonitor(store.maintenance(), config, TellSupervisorReady);
    case Role::kTriage:
      return triage::RunTriage(store.jobs(), config.sandbox, config.triage, {TellSupervisorReady});
    default:
      RETURN_IF_ERROR(CheckSendmailCanWork(config.reply));
      return dispatch::RunDispatcher(store.outbox(), config.storage.state_dir, config.reply,
                                     {store.spool(), config.milter.mailboxes},
                                     {TellSupervisorReady});
  }
}

// The process that the role review starts for one connection.
Status ServeReviewer(const std::string& config_path) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return SystemError("tie the command to its role");
  std::signal(SIGPIPE, SIG_IGN);
  ASSIGN_OR_RETURN(const std::string text, ConfigFromSupervisor());
  ASSIGN_OR_RETURN(Config config, ParseConfig(text, config_path));
  config.for_reviewer = true;
  return caller::ServeCaller(caller::kConnectionFd, [&](const std::vector<std::string>& words) {
    return RunForReviewer(words, config);
  });
}

class Serve : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("--role", roles_,
                    "Run only these, with commas: milter, triage, dispatch, web, monitor, review");
    arguments.Flag("--check", check_,
                   "Only say whether a start or a reload would accept the configuration");

    arguments.Flag("--supervised", supervised_, "", Need::kInternal);
    arguments.Flag("--for-reviewer", for_reviewer_, "", Need::kInternal);
  }

  Status Run(const std::string& config_flag) override {
    if (for_reviewer_) return ServeReviewer(config_flag);
    std::vector<Role> roles;
    if (!roles_.empty()) {
      ASSIGN_OR_RETURN(roles, ParseRoles(roles_));
    }
    if (supervised_) return RunRole(roles.at(0), config_flag);
    if (!check_) return Supervise([&] { return Plan(roles, config_flag); });
    RETURN_IF_ERROR(Plan(roles, config_flag));
    return {};
  }

 private:
  Result<ServicePlan> Plan(std::vector<Role> roles, const std::string& config_flag) const {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    if (roles.empty()) roles = config.roles;
    if (!config.web) std::erase(roles, Role::kWeb);
    if (roles.empty()) {
      return Fail(Code::kUsage, "the configuration has no [web], so there is no web desk to serve");
    }
    if (std::ranges::count(roles, Role::kReview) > 0 && config.review.socket.empty())
      return Fail(Code::kUsage, "the configuration has no review.socket for the role review");
    const bool takes_mail = std::ranges::count(roles, Role::kMilter) > 0;
    if (takes_mail) RETURN_IF_ERROR(CheckMilterIsConfigured(config));
    if (check_) RETURN_IF_ERROR(CheckRolesCanStart(config, roles));
    if (!check_) RETURN_IF_ERROR(PrepareStore(config.storage));
    std::vector<Child> children;
    for (const Role role : roles) {
      const std::string name(Name(role));
      // While the milter is down the MTA defers all mail, and no other role's fault is a cause for
      // that (G1). Nor does any other role need the reviewers' socket.
      const bool may_fail =
          (takes_mail && role != Role::kMilter) || (role == Role::kReview && roles.size() > 1);
      Child& child = children.emplace_back(
          Child{.role = name,
                .argv = {ProgramPath(), "serve", "--supervised", "--role", name},
                .essential = !may_fail});
      if (!config.path.empty()) child.argv.push_back("--config=" + config.path);
    }
    return ServicePlan{std::move(children), config.text};
  }

  std::vector<std::string> roles_;
  bool check_ = false;
  bool supervised_ = false;
  bool for_reviewer_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeServe() { return std::make_unique<Serve>(); }

}  // namespace mailcell::app::commands
