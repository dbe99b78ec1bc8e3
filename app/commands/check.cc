// The commands that tell whether all is well.
#include <algorithm>
#include <csignal>
#include <map>

#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/doctor/examination.h"
#include "app/doctor/reviewers.h"
#include "app/monitor/views.h"
#include "app/selftest/checks.h"
#include "approval/views/terminal.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

class Doctor : public Subcommand {
 public:
  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    const doctor::Examination exam([this](const doctor::Check& check) { Say(check); });
    if (config.path.empty()) {
      exam.Warn("config", "there is none, so only `scan` works", "mailcell init");
      doctor::ExamineCells(exam, config);
    } else {
      doctor::ExamineConfiguration(exam, config);
      doctor::ExamineStorage(exam, config);
      if (config.Runs(Role::kTriage)) doctor::ExamineCells(exam, config);
      doctor::ExamineIntake(exam, config);
      if (config.Runs(Role::kReview)) doctor::ExamineReviewers(exam, config.review);
      if (config.Runs(Role::kDispatch)) doctor::ExamineWaysOut(exam, config);
    }
    return healthy_ ? Status() : Error{};
  }

 private:
  void Say(const doctor::Check& check) {
    constexpr std::size_t kMargin = 17;
    healthy_ &= check.health != doctor::Health::kFail;
    const std::string text =
        json()
            ? DumpJsonForTerminal({{"check", check.name},
                                   {"status", Name(check.health)},
                                   {"detail", check.detail},
                                   {"fix", check.fix}}) +
                  '\n'
            : fmt::format("{:<6}{:<11}", Name(check.health), check.name) +
                  views::Indented(check.detail, std::string(kMargin, ' '), views::TerminalColumns())
                      .substr(kMargin) +
                  views::Indented(check.fix, std::string(kMargin - 5, ' '), 0);
    healthy_ &= Print(text).ok();
  }

  bool healthy_ = true;
};

class ShowStatus : public QueueSubcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Flag("--check", check_, "Exit with 1 if an alert is raised or no role runs");
    arguments.Flag("--prometheus", prometheus_, "Print the metrics, as for a textfile collector");
  }

 private:
  Status RunOn(Store& store) override {
    if (json() && prometheus_) return Fail(Code::kUsage, "take either --json or --prometheus");
    ASSIGN_OR_RETURN(const monitor::Overview overview,
                     monitor::ReadOverview(store.maintenance(), config()));
    if (prometheus_) {
      RETURN_IF_ERROR(Print(monitor::MetricsText(overview)));
    } else {
      RETURN_IF_ERROR(Print(json() ? monitor::StatusJson(overview)
                                   : monitor::StatusText(overview, views::TerminalColumns())));
    }
    const bool well = overview.alerts.empty() && !overview.health.roles.empty();
    return well || !check_ ? Status() : Error{};
  }

  bool check_ = false;
  bool prometheus_ = false;
};

class Selftest : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("--only", only_, "Run just the check of this name");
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
    if (!json())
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
    return json() ? Status() : Print("\nEvery attempt failed, as it should.\n");
  }

 private:
  std::string Describe(const selftest::GuaranteeCheck& check, const char* verdict,
                       const std::string& detail) const {
    if (json()) {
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
};

}  // namespace

std::unique_ptr<Subcommand> MakeDoctor() { return std::make_unique<Doctor>(); }
std::unique_ptr<Subcommand> MakeStatus() { return std::make_unique<ShowStatus>(); }
std::unique_ptr<Subcommand> MakeSelftest() { return std::make_unique<Selftest>(); }

}  // namespace mailcell::app::commands
