#include <algorithm>
#include <csignal>
#include <map>

#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/selftest/checks.h"
#include "approval/views/terminal.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

class Selftest : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("--only", only_, "Run just the check of this name");
    arguments.Flag("--json", json_, kJsonHelp);
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    std::vector<std::string> names;
    for (const selftest::GuaranteeCheck& check : selftest::GuaranteeChecks())
      names.emplace_back(check.name);
    if (!only_.empty() && std::ranges::count(names, only_) == 0) {
      return Fail(Code::kUsage, "there is no check {}; take one of: {}", only_, Join(names, ", "));
    }
    SilenceLog();
    std::signal(SIGPIPE, SIG_IGN);
    if (!json_)
      RETURN_IF_ERROR(
          Print("A model that obeys the sender, and commands in real cells, try to:\n\n"));
    std::map<std::string_view, int> counts;
    for (const selftest::GuaranteeCheck& check : selftest::GuaranteeChecks()) {
      if (!only_.empty() && only_ != check.name) continue;
      ASSIGN_OR_RETURN(const auto stage, selftest::SelftestStage::Build(config.sandbox));
      const Result<selftest::Observation> observed = check.run(*stage);
      const char* verdict = "untested";
      if (observed.ok()) verdict = observed->held ? "held" : "broken";
      ++counts[verdict];
      RETURN_IF_ERROR(Print(
          Describe(check, verdict, observed.ok() ? observed->seen : observed.error().message)));
    }
    if (counts["broken"] + counts["untested"] > 0)
      return Fail(Code::kFailed, "{} held, {} broken, {} untested", counts["held"],
                  counts["broken"], counts["untested"]);
    return json_ ? Status() : Print("\nEvery attempt failed, as it should.\n");
  }

 private:
  std::string Describe(const selftest::GuaranteeCheck& check, const char* verdict,
                       const std::string& detail) const {
    if (json_) {
      return DumpJsonForTerminal({{"check", check.name},
                                  {"guarantee", check.guarantee},
                                  {"attempt", check.attempt},
                                  {"status", verdict},
                                  {"detail", detail}}) +
             '\n';
    }
    return fmt::format("{:<10}{} ({}, {})\n", verdict, check.attempt, check.name, check.guarantee) +
           views::Indented(detail, std::string(12, ' '), views::TerminalColumns());
  }

  std::string only_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeSelftest() { return std::make_unique<Selftest>(); }

}  // namespace mailcell::app::commands
