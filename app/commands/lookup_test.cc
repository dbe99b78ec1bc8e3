#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/commands/command.h"
#include "approval/views/terminal.h"
#include "base/escape.h"
#include "base/log.h"
#include "base/mail/address.h"
#include "base/mapped.h"
#include "base/protocol/record_json.h"
#include "storage/lookup/session.h"

namespace mailcell::app::commands {
namespace {

std::string TextOf(const LookupRecord& record) {
  const std::string title = ForTerminalLine(ToText(record.call));
  if (!record.error.empty()) {
    return fmt::format("{}: failed: {}\n", title, ForTerminalLine(record.error));
  }
  const Rows& rows = record.rows;
  std::string text =
      fmt::format("{}: {} row{}{}\n", title, rows.values.size(), rows.values.size() == 1 ? "" : "s",
                  rows.truncated ? ", and more that pass max_rows or max_size" : "");
  if (rows.values.empty() || rows.columns.empty()) return text;
  const auto columns = Mapped(rows.columns, [&](const std::string& name) {
    return views::Table::Column{ForTerminalLine(name)};
  });
  views::Table table(columns);
  for (const std::vector<std::string>& row : rows.values) table.AddRow(row);
  return text + views::Indented(table.Render(0), "  ", 0);
}

class LookupTest : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("ADDRESS", address_, "The requester", Need::kRequired);
    arguments.Value("--name", name_, "Run only this look-up");
    arguments.Value("--arg", args_, "An argument, as NAME=VALUE, for each look-up that takes it");
    arguments.Value("--sql", sql_, "Run this query as a model would, in place of the look-ups");
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    const std::optional<mail::Address> requester = mail::Address::Parse(address_);
    if (!requester) return Fail(Code::kUsage, R"("{}" is not like "buyer@example.org")", address_);
    const lookup::LookupSettings& settings = config.triage.lookups;
    ASSIGN_OR_RETURN(const std::vector<Call> calls,
                     sql_.empty() ? NamedCalls(settings.Signatures()) : SqlCall(settings));
    lookup::LookupSession session(settings, requester->text());
    bool all_worked = true;
    for (const Call& call : calls) {
      const Deadline deadline = DeadlineAfter(config.sandbox.deadline);
      const Result<Rows> rows =
          sql_.empty() ? session.Run(call, deadline) : session.RunSql(sql_, deadline);
      const LookupRecord record = rows.ok()
                                      ? LookupRecord{.call = call, .rows = *rows}
                                      : LookupRecord{.call = call, .error = rows.error().message};
      all_worked &= rows.ok();
      RETURN_IF_ERROR(Print(json() ? DumpJsonForTerminal(ToJson(record)) + '\n' : TextOf(record)));
    }
    return all_worked ? Status() : Error{};
  }

 private:
  Result<std::vector<Call>> SqlCall(const lookup::LookupSettings& settings) const {
    if (!name_.empty() || !args_.empty()) {
      return Fail(Code::kUsage, "--sql takes no --name and no --arg");
    }
    if (!settings.model_sql) return Fail(Code::kUsage, "--sql needs [model_sql]");
    return std::vector{Call{kSqlLookup, {{"query", sql_}}}};
  }

  // A call of each look-up, with those of the given arguments that it takes.
  Result<std::vector<Call>> WithArguments(const std::vector<Signature>& chosen) const {
    auto calls =
        Mapped(chosen, [&](const Signature& signature) { return Call{.name = signature.name}; });
    for (const std::string& arg : args_) {
      const std::size_t equals = arg.find('=');
      if (equals == std::string::npos) return Fail(Code::kUsage, "--arg {} is not NAME=VALUE", arg);
      const std::string name = arg.substr(0, equals);
      bool taken = false;
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (std::ranges::count(chosen[i].parameters, name, &Parameter::name) == 0) continue;
        calls[i].args[name] = arg.substr(equals + 1);
        taken = true;
      }
      if (!taken) return Fail(Code::kUsage, "no look-up to be run has an argument {}", name);
    }
    return calls;
  }

  Result<std::vector<Call>> NamedCalls(std::vector<Signature> chosen) const {
    if (chosen.empty()) return Fail(Code::kUsage, "the configuration has no [[lookup]]");
    if (!name_.empty()) {
      std::erase_if(chosen, [&](const Signature& signature) { return signature.name != name_; });
      if (chosen.empty()) return Fail(Code::kUsage, "no [[lookup]] is called {}", name_);
    }
    ASSIGN_OR_RETURN(const std::vector<Call> calls, WithArguments(chosen));
    std::vector<Call> ready;
    for (const Call& call : calls) {
      Result<Call> checked = CheckCall(chosen, call);
      if (checked.ok()) {
        ready.push_back(*std::move(checked));
      } else if (call.args.size() < FindSignature(chosen, call.name)->parameters.size()) {
        Tell(fmt::format("not run: {}; give it with --arg", checked.error().message));
      } else {
        return Error{Code::kUsage, checked.error().message};
      }
    }
    if (ready.empty()) return Error{Code::kUsage, ""};
    return ready;
  }

  std::string address_;
  std::string name_;
  std::vector<std::string> args_;
  std::string sql_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeLookupTest() { return std::make_unique<LookupTest>(); }

}  // namespace mailcell::app::commands
