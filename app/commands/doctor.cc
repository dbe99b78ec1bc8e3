#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "app/doctor/examination.h"
#include "approval/views/terminal.h"
#include "base/json.h"

namespace mailcell::app::commands {
namespace {

class Doctor : public Subcommand {
 public:
  void Declare(Arguments& arguments) override { arguments.Flag("--json", json_, kJsonHelp); }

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
      if (config.Runs(Role::kDispatch)) doctor::ExamineWaysOut(exam, config);
    }
    return healthy_ ? Status() : Error{};
  }

 private:
  void Say(const doctor::Check& check) {
    constexpr std::size_t kMargin = 17;
    healthy_ &= check.health != doctor::Health::kFail;
    const std::string text =
        json_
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

  bool json_ = false;
  bool healthy_ = true;
};

}  // namespace

std::unique_ptr<Subcommand> MakeDoctor() { return std::make_unique<Doctor>(); }

}  // namespace mailcell::app::commands
