#include "triage/classifier_file.h"

#include <sys/stat.h>

#include <array>
#include <map>
#include <mutex>

#include "base/classifier/model_file.h"
#include "base/files.h"

namespace mailcell::triage {
namespace {

using Version = std::array<std::int64_t, 4>;

struct Cached {
  Version version = {};
  std::shared_ptr<const ClassifierFile> file;
};

Status Refresh(const std::string& path, Cached& cached) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return SystemError("read", path);
  const Version version = {static_cast<std::int64_t>(status.st_ino), status.st_size,
                           status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
  if (cached.file && cached.version == version) return {};
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, classifier::kMaxModelBytes));
  Result<classifier::Model> model = classifier::DecodeModel(bytes);
  if (!model.ok()) return model.error().In(path);
  // With it a cell could test whether some customer wrote a given mail (G9).
  model->record = {};
  cached = {version, std::make_shared<ClassifierFile>(
                         ClassifierFile{classifier::EncodeModel(*model), model->labels})};
  return {};
}

}  // namespace

Result<std::shared_ptr<const ClassifierFile>> LoadClassifier(const std::string& path) {
  static std::mutex mutex;
  static std::map<std::string, Cached> cache;
  const std::lock_guard lock(mutex);
  Cached& cached = cache[path];
  if (const Status fresh = Refresh(path, cached); !fresh.ok()) {
    return Fail(fresh.error().code, "the mailbox's classifier: {} (`mailcell train` writes one)",
                fresh.error().message);
  }
  return cached.file;
}

}  // namespace mailcell::triage
