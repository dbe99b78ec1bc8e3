#include "app/training/local/labelled_data.h"

#include <iterator>

#include "app/training/local/labelled_mail.h"
#include "base/files.h"
#include "base/text_file.h"

namespace mailcell::app::training::local {
namespace {

Result<std::vector<Example>> ParseFile(std::string_view bytes) {
  ASSIGN_OR_RETURN(const std::string text, DecodeTextFile(bytes));
  ASSIGN_OR_RETURN(std::vector<Example> examples, ParseExamples(text));
  if (examples.empty()) return Fail(Code::kMalformed, "the file is empty: it holds no examples");
  return examples;
}

Result<std::vector<Example>> ReadJsonLines(const std::string& path) {
  ASSIGN_OR_RETURN(const FileContent file, FileContent::Open(path));
  Result<std::vector<Example>> examples = ParseFile(file.bytes());
  if (!examples.ok()) return examples.error().In(path);
  return examples;
}

}  // namespace

Result<std::vector<Example>> ReadLabelledData(const std::vector<std::string>& paths,
                                              const sandbox::SandboxSettings& sandbox) {
  std::vector<Example> examples;
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(std::vector<Example> more,
                     IsDirectory(path) ? ReadLabelledMail(path, sandbox) : ReadJsonLines(path));
    std::ranges::move(more, std::back_inserter(examples));
  }
  return examples;
}

}  // namespace mailcell::app::training::local
