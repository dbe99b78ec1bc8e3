#include "app/scan_input.h"

#include "base/files.h"
#include "base/mail/mail_file.h"
#include "base/text.h"
#include "base/utf16.h"
#include "base/utf8.h"

namespace mailcell::app {
namespace {

using Take = std::function<Status(ScanInput)>;

Status TakeFault(ScanInput input, Error fault, const Take& take) {
  input.fault = std::move(fault);
  return take(std::move(input));
}

bool IsNamedAsMail(const std::string& name) {
  const std::string lower = ToLower(name);
  return lower.ends_with(".eml") || lower.ends_with(".mbox");
}

Status TakeMails(const ScanInput& place, std::string_view file, const Take& take) {
  const std::vector<std::string_view> mails = mail::SplitMbox(file);
  for (std::size_t i = 0; i < mails.size(); ++i) {
    ScanInput input = place;
    if (mails.size() > 1) {
      input.item += fmt::format("{}message {}", input.item.empty() ? "" : ", ", i + 1);
    }
    input.in_mbox = mails[i].data() != file.data();
    input.content = input.in_mbox ? mail::UnquoteMboxLines(mails[i]) : std::string(mails[i]);
    RETURN_IF_ERROR(take(std::move(input)));
  }
  return {};
}

Status TakeFile(ScanInput input, const std::string& path, const Take& take) {
  const Result<FileContent> file = FileContent::Open(path);
  if (!file.ok()) return TakeFault(std::move(input), file.error(), take);
  const std::string_view bytes = file->bytes();
  if (mail::IsCompoundFile(bytes) && ToLower(path).ends_with(".msg")) {
    input.content = bytes;
    return take(std::move(input));
  }
  // Windows PowerShell saves whatever is redirected to a file as UTF-16.
  std::optional<std::string> recoded = DecodeMarkedUtf16(bytes);
  // Old Mac programs end lines with CR alone.
  if (!recoded && !Contains(bytes, "\n")) recoded = WithUnixLineEnds(bytes);
  const std::string_view text =
      mail::WithoutLeadingNoise(recoded ? std::string_view(*recoded) : bytes);
  if (text.empty()) {
    return TakeFault(std::move(input), {Code::kMalformed, "the file is empty"}, take);
  }
  if (mail::LooksLikeMail(text)) return TakeMails(input, text, take);
  if (IsNamedAsMail(path)) {
    return TakeFault(
        std::move(input),
        {Code::kMalformed, "not a mail message: it does not begin with fields such as From:"},
        take);
  }
  input.document_name = path == "-" ? "stdin" : Utf8OrWindows1252(BaseName(path));
  input.content = bytes;
  return take(std::move(input));
}

// Relative to `folder`. Of a Maildir, and of its subfolders, only the delivered mail counts.
Result<std::vector<std::string>> FilesIn(const std::string& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::string> tree, ListTree(folder));
  const bool maildir = IsDirectory(folder + "/cur") || IsDirectory(folder + "/new");
  std::vector<std::string> files;
  for (const std::string& path : tree) {
    const std::string file = path.substr(path.find_first_not_of('/', folder.size()));
    const std::string parent = BaseName(DirectoryOf(file));
    const bool wanted = maildir ? (parent == "cur" || parent == "new") && BaseName(file)[0] != '.'
                                : !Contains('/' + file, "/.");
    if (wanted) files.push_back(file);
  }
  if (files.empty()) return Fail(Code::kNotFound, "the folder holds no mail");
  return files;
}

}  // namespace

std::string PlaceOf(const std::string& source, const std::string& item) {
  return item.empty() ? source : source + ", " + item;
}

Status ForEachInput(const std::string& path, const Take& take) {
  if (!IsDirectory(path)) return TakeFile({.source = path}, path, take);
  const Result<std::vector<std::string>> files = FilesIn(path);
  if (!files.ok()) return TakeFault({.source = path}, files.error(), take);
  for (const std::string& file : *files) {
    RETURN_IF_ERROR(TakeFile({.source = path, .item = file, .file = file},
                             fmt::format("{}/{}", path, file), take));
  }
  return {};
}

std::optional<std::size_t> CountInputs(const std::vector<std::string>& paths) {
  std::size_t count = 0;
  for (const std::string& path : paths) {
    if (path == "-" || (Exists(path) && !IsRegularFile(path) && !IsDirectory(path)))
      return std::nullopt;
    static_cast<void>(ForEachInput(path, [&](const ScanInput&) {
      ++count;
      return Status();
    }));
  }
  return count;
}

}  // namespace mailcell::app
