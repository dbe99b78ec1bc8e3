#include "sandbox/vmm/snapshot.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <vector>

namespace mailcell::sandbox::vmm {
namespace {

Status WriteAt(const Fd& file, std::string_view bytes, off_t at) {
  if (pwrite(file.get(), bytes.data(), bytes.size(), at) == std::ssize(bytes)) return {};
  return SystemError("copy a guest's memory");
}

// Of what is no hole.
Status ForEachPiece(const Fd& file, std::size_t size,
                    const std::function<Status(std::string_view, off_t)>& visit) {
  std::vector<char> buffer(64 << 10);
  const auto end = static_cast<off_t>(size);
  for (off_t at = 0; (at = lseek(file.get(), at, SEEK_DATA)) < end;) {
    if (at < 0) return errno == ENXIO ? Status() : SystemError("read a guest's memory");
    for (const off_t hole = std::min(end, lseek(file.get(), at, SEEK_HOLE)); at < hole;) {
      const off_t count = std::min(hole - at, std::ssize(buffer));
      const auto bytes = static_cast<std::size_t>(count);
      if (pread(file.get(), buffer.data(), bytes, at) != count)
        return SystemError("read a guest's memory");
      RETURN_IF_ERROR(visit({buffer.data(), bytes}, at));
      at += count;
    }
  }
  return {};
}

}  // namespace

Result<Snapshot> MakeEmptySnapshot(std::size_t memory_bytes) {
  Snapshot snapshot;
  ASSIGN_OR_RETURN(snapshot.memory, MakeMemoryFile(kTemplateMemoryName));
  ASSIGN_OR_RETURN(snapshot.devices, MakeMemoryFile("mailcell-devices"));
  if (ftruncate(snapshot.memory.get(), static_cast<off_t>(memory_bytes)) != 0) {
    return SystemError("size the guest's memory");
  }
  return snapshot;
}

Result<Snapshot> ReopenForReading(const Snapshot& snapshot) {
  Snapshot copy;
  ASSIGN_OR_RETURN(copy.memory, Reopen(snapshot.memory, O_RDONLY));
  ASSIGN_OR_RETURN(copy.devices, Reopen(snapshot.devices, O_RDONLY));
  return copy;
}

Status SealSnapshot(const Snapshot& snapshot) {
  constexpr int kSeals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
  for (const Fd* file : {&snapshot.memory, &snapshot.devices}) {
    if (fcntl(file->get(), F_ADD_SEALS, kSeals) != 0) return SystemError("seal the snapshot");
  }
  return {};
}

Status CopyPages(const Fd& from, std::size_t size, const Fd& to, std::size_t offset) {
  return ForEachPiece(from, size, [&](std::string_view bytes, off_t at) {
    return WriteAt(to, bytes, at + static_cast<off_t>(offset));
  });
}

Result<Snapshot> Overlay(const Snapshot& base, const Snapshot& changes, std::size_t size) {
  ASSIGN_OR_RETURN(Snapshot whole, MakeEmptySnapshot(size));
  // A template's holes fill with zeros as its cells touch them.
  RETURN_IF_ERROR(ForEachPiece(base.memory, size, [&](std::string_view bytes, off_t at) {
    return bytes.find_first_not_of('\0') == std::string_view::npos
               ? Status()
               : WriteAt(whole.memory, bytes, at);
  }));
  RETURN_IF_ERROR(CopyPages(changes.memory, size, whole.memory));
  RETURN_IF_ERROR(CopyPages(changes.devices, size, whole.devices));
  RETURN_IF_ERROR(SealSnapshot(whole));
  return whole;
}

}  // namespace mailcell::sandbox::vmm
