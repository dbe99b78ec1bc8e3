#include "triage/detonation.h"

#include "base/files.h"
#include "base/text.h"
#include "base/text_file.h"
#include "sandbox/gateway.h"

namespace mailcell::triage {
namespace {

constexpr std::size_t kMaxRuleBytes = 8 << 20;
constexpr std::size_t kMaxRuleFiles = 1000;

Result<std::vector<std::string>> RuleFilesAt(const std::string& path) {
  if (!IsDirectory(path)) return std::vector{path};
  ASSIGN_OR_RETURN(std::vector<std::string> files, ListTree(path));
  std::erase_if(files, [](const std::string& file) {
    return !ToLower(file).ends_with(".yar") && !ToLower(file).ends_with(".yara");
  });
  if (files.empty()) return Fail(Code::kNotFound, "{} holds no .yar or .yara file", path);
  return files;
}

}  // namespace

Result<Rules> LoadRules(const sandbox::SandboxSettings& settings) {
  Rules rules;
  const std::string& path = settings.yara_rules;
  if (path.empty()) return rules;
  ASSIGN_OR_RETURN(const std::vector<std::string> files, RuleFilesAt(path));
  std::size_t total = 0;
  for (const std::string& file : files) {
    ASSIGN_OR_RETURN(std::string text, ReadTextFile(file, kMaxRuleBytes));
    total += text.size();
    if (total > kMaxRuleBytes || files.size() > kMaxRuleFiles) {
      return Fail(Code::kTooLarge, "the rules in {} are more than {} or {} files", path,
                  FormatSize(kMaxRuleBytes), kMaxRuleFiles);
    }
    rules.files[file == path ? BaseName(file) : file.substr(path.size() + 1)] = std::move(text);
  }
  return rules;
}

Result<Detonation> Detonate(sandbox::OpenCell cell, const sandbox::SandboxSettings& settings,
                            const Rules& rules, std::string_view content,
                            const DetonationOptions& options) {
  DetonationJob job{Now(), settings.limits, options.document_name};
  // Slow files cost their own entries, and leave time for the report and the model. With rules,
  // the files are walked twice.
  job.limits.total_time = settings.deadline * (rules.files.empty() ? 4 : 2) / 5;
  const sandbox::links::LinkSettings links =
      options.may_follow_links ? settings.links : sandbox::links::LinkSettings();
  const bool has_network = cell.SetGatewayRules({links, options.journal});
  if (has_network) job.links = links.policy();
  ASSIGN_OR_RETURN(Report report, cell.Detonate(job, content, settings.deadline));
  Detonation done{.cell = std::move(cell).Seal()};
  if (!has_network && !links.allow.empty()) {
    for (Link& link : report.links) link.detail = "cells have no network; see `mailcell doctor`";
  }

  if (!rules.files.empty()) {
    // What the first pass found is kept, even if this one takes the cell with it.
    const Result<Report> matched = done.cell.Match(rules);
    const Report matches =
        matched.ok() ? *matched
                     : Report{.unread = "the YARA rules did not run: " + matched.error().message};
    report.findings.insert(report.findings.end(), matches.findings.begin(), matches.findings.end());
    if (report.unread.empty()) report.unread = matches.unread;
  }
  RateFindings(report, settings.severities);
  done.previews = std::exchange(report.previews, {});
  done.report = std::move(report);
  return done;
}

}  // namespace mailcell::triage
