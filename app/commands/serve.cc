#include <algorithm>
#include <array>
#include <csignal>

#include "app/command.h"
#include "app/supervisor.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell {
namespace {

enum class Role { kMilter, kTriage, kDispatch, kWeb };
constexpr auto NamesOf(Role) { return std::array{"milter", "triage", "dispatch", "web"}; }

Result<std::vector<Role>> ParseRoles(const std::vector<std::string>& lists) {
  if (lists.empty()) return std::vector{Role::kMilter, Role::kTriage, Role::kDispatch};
  const std::string names = Join(lists, ",");
  std::vector<Role> roles;
  for (const std::string_view name : Split(names, ',')) {
    const std::optional<Role> role = FromName<Role>(Trim(name));
    if (!role)
      return Fail(Code::kUsage, "there is no role {}; take milter, triage or dispatch", name);
    if (role != Role::kWeb && std::ranges::count(roles, *role) == 0) roles.push_back(*role);
  }
  if (roles.empty()) return Fail(Code::kUsage, "there is no web desk, and so nothing to serve");
  return roles;
}

Status RunRole(Role role, const Config& config, Store& store) {
  std::signal(SIGPIPE, SIG_IGN);
  switch (role) {
    case Role::kMilter:
      return RunMilter(store, config.milter, TellSupervisorReady);
    case Role::kTriage:
      return RunTriage(store, config.sandbox, config.triage, TellSupervisorReady);
    default:
      return RunDispatcher(store, config.reply, TellSupervisorReady);
  }
}

class Serve : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("--role", roles_, "Run only these, with commas: milter, triage, dispatch");
    arguments.Flag("--supervised", supervised_, "", Arguments::Need::kInternal);
  }

  Status Run(const std::string& config_flag) override {
    if (supervised_) RETURN_IF_ERROR(DieWithSupervisor());
    ASSIGN_OR_RETURN(const std::vector<Role> roles, ParseRoles(roles_));
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    if (std::ranges::count(roles, Role::kMilter) > 0) {
      RETURN_IF_ERROR(CheckMilterIsConfigured(config));
    }
    ASSIGN_OR_RETURN(auto store, Store::Open(config.state_dir, Store::IfMissing::kCreate));
    if (supervised_) return RunRole(roles.front(), config, *store);

    store.reset();  // It was opened to make it, or migrate it, once for all roles.
    std::vector<Child> children;
    for (const Role role : roles) {
      const std::string name(Name(role));
      Child& child = children.emplace_back(
          Child{name, {ProgramPath(), "serve", "--supervised", "--role", name}});
      if (!config.path.empty()) child.argv.push_back("--config=" + config.path);
    }
    return Supervise(children);
  }

 private:
  std::vector<std::string> roles_;
  bool supervised_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeServe() { return std::make_unique<Serve>(); }

}  // namespace mailcell
