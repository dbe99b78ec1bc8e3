#include "sandbox/vmm/vmm_memory.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <vector>

#include "base/files.h"
#include "base/text.h"
#include "sandbox/vmm/snapshot.h"

namespace mailcell::sandbox::vmm {
namespace {

constexpr std::size_t kPageBytes = 4096;

std::string ProcFile(int pid, std::string_view name) {
  return fmt::format("/proc/{}/{}", pid, name);
}

// Where the template's first byte is mapped.
Result<std::size_t> TemplateAddress(int pid) {
  ASSIGN_OR_RETURN(const std::string maps, ReadFile(ProcFile(pid, "maps")));
  for (const std::string_view line : Split(maps, '\n')) {
    if (!Contains(line, kTemplateMemoryName) || !Contains(line, " rw-p 00000000 ")) continue;
    std::size_t address = 0;
    std::from_chars(line.data(), line.data() + line.size(), address, 16);
    return address;
  }
  return Fail(Code::kFailed, "the VMM does not map its template");
}

// A page that was written to has left its file: it is anonymous, in memory or in swap.
bool IsChanged(std::uint64_t pagemap_entry) {
  const auto bit = [&](int number) { return (pagemap_entry >> number & 1) != 0; };
  return (bit(63) || bit(62)) && !bit(61);
}

}  // namespace

Result<std::size_t> PrivateBytesOf(int pid) {
  ASSIGN_OR_RETURN(const std::string status, ReadFile(ProcFile(pid, "status")));
  std::size_t kilobytes = 0;
  for (const std::string_view line : Split(status, '\n')) {
    if (!line.starts_with("RssAnon:") && !line.starts_with("VmSwap:") &&
        !line.starts_with("VmPTE:"))
      continue;
    const std::string_view value = Trim(line.substr(line.find(':') + 1));
    kilobytes +=
        static_cast<std::size_t>(ParseInteger(value.substr(0, value.find(' '))).value_or(0));
  }
  return kilobytes << 10;
}

Status ReadChangedPages(int pid, std::size_t size, const Fd& pages) {
  ASSIGN_OR_RETURN(const std::size_t address, TemplateAddress(pid));
  ASSIGN_OR_RETURN(const Fd pagemap, OpenFile(ProcFile(pid, "pagemap"), O_RDONLY));
  ASSIGN_OR_RETURN(const Fd memory, OpenFile(ProcFile(pid, "mem"), O_RDONLY));
  std::vector<std::uint64_t> entries(size / kPageBytes);
  const std::size_t entry_bytes = entries.size() * sizeof entries[0];
  if (pread(pagemap.get(), entries.data(), entry_bytes,
            static_cast<off_t>(address / kPageBytes * sizeof entries[0])) !=
      static_cast<ssize_t>(entry_bytes)) {
    return SystemError("read the VMM's page map");
  }
  std::array<char, kPageBytes> page{};
  for (std::size_t at = 0; at < size; at += kPageBytes) {
    if (!IsChanged(entries[at / kPageBytes])) continue;
    if (pread(memory.get(), page.data(), page.size(), static_cast<off_t>(address + at)) !=
            std::ssize(page) ||
        pwrite(pages.get(), page.data(), page.size(), static_cast<off_t>(at)) != std::ssize(page)) {
      return SystemError("copy the VMM's memory");
    }
  }
  return {};
}

Status WriteChangedPages(int pid, std::size_t size, const Fd& pages) {
  ASSIGN_OR_RETURN(const std::size_t address, TemplateAddress(pid));
  ASSIGN_OR_RETURN(const Fd memory, OpenFile(ProcFile(pid, "mem"), O_WRONLY));
  return CopyPages(pages, size, memory, address);
}

}  // namespace mailcell::sandbox::vmm
