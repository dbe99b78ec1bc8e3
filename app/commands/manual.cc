// mailcell(1), made from what the commands declare.
#include "app/commands/command.h"
#include "base/embedded_file.h"
#include "base/text.h"

namespace mailcell::app::commands {

// packaging/man/mailcell.1.in.
std::span<const EmbeddedFile> ManualFrame();

namespace {

std::string Roff(std::string_view text) {
  return "\\&" + ReplaceAll(ReplaceAll(text, "\\", "\\e"), "-", "\\-");
}

class ManualEntry : public Arguments {
 public:
  explicit ManualEntry(const Entry& entry) : entry_(&entry) { entry.Declare(*this); }

  std::string Text() const {
    return fmt::format(".SS \"{}{}\"\n{}.\n{}{}", Roff(entry_->name), Roff(operands_),
                       Roff(entry_->help), entry_->for_reviewers ? "Open to reviewers.\n" : "",
                       items_);
  }

 private:
  void Add(const Argument& argument) final {
    if (argument.need == Need::kInternal) return;
    const bool required = argument.need == Need::kRequired;
    const std::string_view name = argument.name;
    // In the order of Target's types.
    const std::string_view value =
        std::array{"", "N", "VALUE", "VALUE...", "VALUE", "VALUE..."}[argument.target.index()];
    std::string term = fmt::format("\\fB{}\\fR", Roff(name));
    if (!name.starts_with('-')) {
      const std::string operand = fmt::format("{}{}", name, value.ends_with("...") ? "..." : "");
      operands_ += required ? ' ' + operand : " [" + operand + ']';
    } else if (!value.empty()) {
      term += fmt::format(" \\fI{}\\fR{}", value, required ? " (required)" : "");
    }
    items_ += fmt::format(".TP\n{}\n{}.\n", term, Roff(argument.help));
  }

  const Entry* entry_;
  std::string operands_;
  std::string items_;
};

class Manual : public Subcommand {
 public:
  Status Run(const std::string& /*config_flag*/) override {
    std::string commands;
    for (const Entry& entry : CommandTable()) commands += ManualEntry(entry).Text();
    return Print(ReplaceAll(ManualFrame().front().text, "@COMMANDS@\n", commands));
  }
};

}  // namespace

std::unique_ptr<Subcommand> MakeManual() { return std::make_unique<Manual>(); }

}  // namespace mailcell::app::commands
