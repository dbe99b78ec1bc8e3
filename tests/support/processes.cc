#include "tests/support/processes.h"

#include "base/files.h"
#include "base/text.h"

namespace mailcell {

std::string ReadOrEmpty(const std::string& path) {
  const Result<std::string> content = ReadFile(path);
  return content.ok() ? *content : "";
}

std::vector<int> Descendants(int pid, std::string_view name) {
  std::vector<int> found;
  const auto threads = ListDirectory(fmt::format("/proc/{}/task", pid));
  for (const std::string& thread : threads.ok() ? *threads : std::vector<std::string>()) {
    const std::string children = ReadOrEmpty(fmt::format("/proc/{}/task/{}/children", pid, thread));
    for (const std::string_view word : Split(children, ' ')) {
      const int child = static_cast<int>(*ParseInteger(word));
      if (ReadOrEmpty(fmt::format("/proc/{}/comm", child)).starts_with(name))
        found.push_back(child);
      for (const int below : Descendants(child, name)) found.push_back(below);
    }
  }
  return found;
}

std::int64_t CpuNanoseconds(int pid) {
  std::int64_t total = 0;
  const auto threads = ListDirectory(fmt::format("/proc/{}/task", pid));
  for (const std::string& thread : threads.ok() ? *threads : std::vector<std::string>()) {
    const std::string times = ReadOrEmpty(fmt::format("/proc/{}/task/{}/schedstat", pid, thread));
    total += ParseInteger(times.substr(0, times.find(' '))).value_or(0);
  }
  return total;
}

bool IsRunning(int pid) {
  const std::string status = ReadOrEmpty(fmt::format("/proc/{}/status", pid));
  return !status.empty() && !Contains(status, "State:\tZ");
}

}  // namespace mailcell
