#include "app/training/local/labelled_mail.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <future>
#include <map>

#include "app/progress.h"
#include "app/scan_input.h"
#include "base/files.h"
#include "base/log.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "base/utf16.h"
#include "base/utf8.h"
#include "base/word_list.h"
#include "sandbox/cell_factory.h"
#include "triage/detonation.h"

namespace mailcell::app::training::local {
namespace {

// What mail programs keep beside the folders that people make. In lower case.
constexpr std::string_view kUnlabelledFolders =
    "inbox|sent|sent items|sent messages|drafts|trash|deleted items|deleted messages|archive|"
    "archives|outbox|templates";
constexpr std::string_view kSpamFolders = "spam|junk|junk e-mail|junk email";

// IMAP servers spell folder names in modified UTF-7 (RFC 3501, 5.1.3).
std::string DecodeFolderName(std::string_view name) {
  std::string decoded;
  for (;;) {
    const std::size_t start = name.find('&');
    const std::size_t end = name.find('-', start);
    if (end == std::string_view::npos) return decoded.append(name);
    const std::string units =
        mail::DecodeBase64(ReplaceAll(name.substr(start, end - start), ",", "/"));
    decoded.append(name.substr(0, start));
    decoded += units.empty() ? "&" : DecodeMarkedUtf16("\xFE\xFF" + units).value_or("");
    name.remove_prefix(end + 1);
  }
}

// Nothing for a folder that is no label.
std::optional<std::string> LabelOfFolder(std::string_view name, bool is_maildir) {
  if (IsListed(name, "cur|new|tmp")) return std::nullopt;
  std::string label = CollapseSpace(Utf8OrWindows1252(name));
  if (name.starts_with('.')) {
    if (!is_maildir) return std::nullopt;
    label = DecodeFolderName(label.substr(label.starts_with(".INBOX.") ? 7 : 1));
    if (IsListed(ToLower(label.substr(0, label.find('.'))), kUnlabelledFolders)) {
      return std::nullopt;
    }
  }
  return IsListed(ToLower(label), kSpamFolders) ? "spam" : label;
}

// Labels by the paths of their folders.
Result<std::map<std::string, std::string>> FindLabels(const std::string& root) {
  std::map<std::string, std::string> labels;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(root, error)) {
    const std::string path = entry.path();
    if (!IsDirectory(path)) continue;
    const bool is_maildir = IsDirectory(path + "/cur") || IsDirectory(path + "/new");
    const std::optional<std::string> label = LabelOfFolder(BaseName(path), is_maildir);
    if (!label) continue;
    if (const Status sound = CheckLabel(*label); !sound.ok()) return sound.error().In(path);
    labels[path] = *label;
  }
  if (error) return Fail(Code::kFailed, "cannot list {}: {}", root, error.message());
  if (labels.empty()) {
    return Fail(Code::kMalformed,
                "{} holds no labelled mail: it needs a folder for each label, such as refund/ or "
                ".Refund/",
                root);
  }
  return labels;
}

// The outer result is the host's failure, and the inner one the mail's.
Result<Result<Example>> OpenInCell(sandbox::CellFactory& factory,
                                   const sandbox::SandboxSettings& sandbox, const ScanInput& input,
                                   const std::string& label) {
  if (input.fault) return Result<Example>(*input.fault);
  if (!input.document_name.empty()) return Result<Example>(Fail(Code::kMalformed, "not a mail"));
  ASSIGN_OR_RETURN(sandbox::OpenCell cell, factory.MakeCell());
  const Result<triage::Detonation> done =
      triage::Detonate(std::move(cell), sandbox, Rules(), input.content);
  if (!done.ok()) return Result<Example>(done.error());
  const Report& report = done->report;
  return Result<Example>({.label = label,
                          .subject = report.subject,
                          .text = report.text,
                          .attached = classifier::AttachedText(report.attachments)});
}

}  // namespace

Result<std::vector<Example>> ReadLabelledMail(const std::string& root,
                                              sandbox::SandboxSettings sandbox) {
  ASSIGN_OR_RETURN(const auto labels, FindLabels(root));
  std::vector<std::string> folders;
  folders.reserve(labels.size());
  for (const auto& [folder, label] : labels) folders.push_back(folder);
  sandbox.limits.previews = 0;
  ASSIGN_OR_RETURN(const std::unique_ptr<sandbox::CellFactory> factory,
                   sandbox::CellFactory::Open(sandbox));
  Progress progress("read", CountInputs(folders));

  struct Pending {
    std::string place;
    std::future<Result<Result<Example>>> example;
  };
  std::deque<Pending> pending;
  std::vector<Example> examples;
  const auto collect_down_to = [&](std::size_t left) -> Status {
    for (; pending.size() > left; pending.pop_front()) {
      ASSIGN_OR_RETURN(Result<Example> example, pending.front().example.get());
      if (example.ok()) {
        examples.push_back(*std::move(example));
      } else {
        progress.Clear();
        Tell(fmt::format("left out {}: {}", pending.front().place, example.error().message));
      }
      progress.Advance();
    }
    return {};
  };
  const auto begin = [&](ScanInput input) {
    Pending& next = pending.emplace_back(Pending{PlaceOf(input.source, input.item)});
    next.example = std::async(std::launch::async, [&, mine = std::move(input)] {
      return OpenInCell(*factory, sandbox, mine, labels.at(mine.source));
    });
    return collect_down_to(sandbox.workers);
  };
  for (const std::string& folder : folders) RETURN_IF_ERROR(ForEachInput(folder, begin));
  RETURN_IF_ERROR(collect_down_to(0));
  if (examples.empty()) return Fail(Code::kMalformed, "{} holds no mail that can be read", root);
  return examples;
}

}  // namespace mailcell::app::training::local
