// Looks at processes through /proc, where any file may be gone the next moment.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell {

std::string ReadOrEmpty(const std::string& path);
// The processes below `pid` that have this name.
std::vector<int> Descendants(int pid, std::string_view name = {});
bool IsRunning(int pid);
// Of the threads that it has now.
std::int64_t CpuNanoseconds(int pid);

}  // namespace mailcell
