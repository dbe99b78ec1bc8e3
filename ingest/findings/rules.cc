#include "ingest/findings/rules.h"

#include <yara.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "base/text.h"
#include "ingest/extract/unknown.h"

namespace mailcell::ingest::findings {
namespace {

// Public collections of rules expect these of a scanner.
constexpr std::array kVariables = {"filename", "filepath", "extension"};

void KeepFirstError(int level, const char* /*file*/, int line, const YR_RULE* /*rule*/,
                    const char* message, void* error) {
  auto& first = *static_cast<std::string*>(error);
  if (level == YARA_ERROR_LEVEL_ERROR && first.empty()) {
    first = fmt::format("{}: {}", line, message);
  }
}

int KeepMatch(YR_SCAN_CONTEXT* /*context*/, int message, void* rule, void* names) {
  if (message == CALLBACK_MSG_RULE_MATCHING) {
    static_cast<std::vector<std::string>*>(names)->emplace_back(
        static_cast<YR_RULE*>(rule)->identifier);
  }
  return CALLBACK_CONTINUE;
}

// Returns libyara's error code.
int Scan(YR_RULES* rules, const File& file, std::vector<std::string>& names) {
  YR_SCANNER* scanner = nullptr;
  if (const int error = yr_scanner_create(rules, &scanner); error != ERROR_SUCCESS) return error;
  const std::unique_ptr<YR_SCANNER, void (*)(YR_SCANNER*)> owner(scanner, yr_scanner_destroy);
  const std::size_t dot = std::min(file.name.rfind('.'), file.name.size());
  const std::array values = {file.name, file.path, ToLower(file.name.substr(dot))};
  for (std::size_t i = 0; i < values.size(); ++i) {
    yr_scanner_define_string_variable(scanner, kVariables.at(i), values.at(i).c_str());
  }
  // Confinement deals with crashes and with time.
  yr_scanner_set_flags(scanner, SCAN_FLAGS_NO_TRYCATCH | SCAN_FLAGS_REPORT_RULES_MATCHING);
  yr_scanner_set_callback(scanner, KeepMatch, &names);
  const char* bytes = file.bytes.empty() ? "" : file.bytes.data();
  return yr_scanner_scan_mem(scanner, reinterpret_cast<const std::uint8_t*>(bytes),
                             file.bytes.size());
}

void Match(YR_RULES* rules, const File& file, Extraction& extraction) {
  std::vector<std::string> names;
  if (const int error = Scan(rules, file, names); error != ERROR_SUCCESS) {
    extraction.NoteUnread(fmt::format("YARA gave up with error {} on {}", error, file.path));
  }
  if (names.empty()) return;
  // The count comes first, as a long detail is cut.
  const std::string count = names.size() == 1 ? "the rule" : fmt::format("{} rules:", names.size());
  extraction.AddFinding(FindingCode::kYara, file.path,
                        fmt::format("matches {} {}", count, Join(names, ", ")));
}

// Returns kUsage if a file is at fault.
Result<Extraction::Watcher> CompileTogether(
    const std::map<std::string, std::string>& files_by_name) {
  if (files_by_name.empty()) return Extraction::Watcher();
  // The magic module asks for libmagic's default database, of which the guest has only this file.
  setenv("MAGIC", extract::kTypeDatabasePath, 1);
  static const bool started = yr_initialize() == ERROR_SUCCESS;
  YR_COMPILER* compiler = nullptr;
  if (!started || yr_compiler_create(&compiler) != ERROR_SUCCESS) {
    return Fail(Code::kFailed, "cannot start YARA");
  }
  const std::unique_ptr<YR_COMPILER, void (*)(YR_COMPILER*)> owner(compiler, yr_compiler_destroy);
  std::string error;
  yr_compiler_set_callback(compiler, KeepFirstError, &error);
  yr_compiler_set_include_callback(compiler, nullptr, nullptr, nullptr);
  for (const char* name : kVariables) yr_compiler_define_string_variable(compiler, name, "");
  for (const auto& [name, source] : files_by_name) {
    // libyara would stop there without a word.
    if (source.find('\0') != std::string::npos) {
      return Fail(Code::kUsage, "{}: it holds a NUL byte; give the rules as source text", name);
    }
    if (yr_compiler_add_string(compiler, source.c_str(), name.c_str()) != 0) {
      return Fail(Code::kUsage, "{}:{}", name, error);
    }
  }
  YR_RULES* compiled = nullptr;
  if (yr_compiler_get_rules(compiler, &compiled) != ERROR_SUCCESS) {
    return Fail(Code::kTooLarge, "cannot compile the YARA rules: out of memory");
  }
  const std::shared_ptr<YR_RULES> rules(compiled, yr_rules_destroy);
  return Extraction::Watcher(
      [rules](const File& file, Extraction& extraction) { Match(rules.get(), file, extraction); });
}

}  // namespace

Result<CompiledRules> CompileRules(std::map<std::string, std::string> files_by_name) {
  CompiledRules compiled;
  Result<Extraction::Watcher> watcher = CompileTogether(files_by_name);
  // libyara's compiler is of no use after an error, so each file is then tried in one of its own.
  if (!watcher.ok() && watcher.error().code == Code::kUsage) {
    std::erase_if(files_by_name, [&](const auto& file) {
      const Result<Extraction::Watcher> alone = CompileTogether({file});
      if (!alone.ok()) compiled.faults.push_back(alone.error().message);
      return !alone.ok();
    });
    watcher = CompileTogether(files_by_name);
  }
  ASSIGN_OR_RETURN(compiled.watcher, std::move(watcher));
  return compiled;
}

}  // namespace mailcell::ingest::findings
