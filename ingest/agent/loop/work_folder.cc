#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/utf8.h"
#include "ingest/agent/loop/parts.h"
#include "ingest/mime/detonate.h"

namespace mailcell::ingest::agent::loop {
namespace {

constexpr std::size_t kMaxFiles = 100;
constexpr std::size_t kMaxNameBytes = 200;
constexpr Duration kUnpackingTime = std::chrono::seconds(20);

// A report keeps no file's bytes, and the confined children that see them can write no file. So the
// mail is opened again, and they leave their copies in this shared memory.
struct Tray {
  struct Slot {
    std::array<char, kMaxNameBytes> name;
    std::size_t name_size;
    std::size_t offset;
    std::size_t size;
  };

  std::size_t count;
  std::size_t used;
  std::array<Slot, kMaxFiles> slots;
  std::array<char, 64 << 20> bytes;

  void Put(const File& file) {
    if (count >= slots.size() || file.bytes.size() > bytes.size() - used) return;
    Slot& slot = slots.at(count++);
    slot.name_size = TruncateUtf8(file.path, kMaxNameBytes).copy(slot.name.data(), kMaxNameBytes);
    slot.offset = used;
    slot.size = file.bytes.copy(bytes.data() + used, file.bytes.size());
    used += slot.size;
  }
};

// Under a name that stays inside `folder`, and that no other file has.
Status Save(const std::string& folder, std::string_view name, std::string_view content) {
  std::string flat = RepairUtf8(TruncateUtf8(name, kMaxNameBytes));
  std::ranges::replace_if(
      flat, [](char c) { return c == '/' || (c >= 0 && c < ' '); }, '_');
  if (flat.empty() || flat.front() == '.' || flat.front() == '-') flat.insert(0, "_");
  std::string path = fmt::format("{}/{}", folder, flat);
  for (int copy = 2; Exists(path); ++copy) path = fmt::format("{}/{}-{}", folder, copy, flat);
  RETURN_IF_ERROR(MakeDirectories(folder));
  return ReplaceFile(path, content);
}

Status SaveFiles(std::string_view mail, const std::string& folder) {
  void* memory = mmap(nullptr, sizeof(Tray), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return SystemError("map", "room for the attachments");
  const std::unique_ptr<Tray, void (*)(Tray*)> tray(static_cast<Tray*>(memory),
                                                    [](Tray* old) { munmap(old, sizeof(Tray)); });
  mime::DetonateMessage(mail,
                        {.pages = 1,
                         .ocr_pages = 0,
                         .previews = 0,
                         .file_time = kUnpackingTime,
                         .total_time = kUnpackingTime},
                        [&](const File& file, Extraction& /*extraction*/) { tray->Put(file); });
  // A parser that a file took over may have written anything here.
  const std::string_view bytes(tray->bytes.data(), tray->bytes.size());
  for (std::size_t i = 0; i < std::min(tray->count, kMaxFiles); ++i) {
    const Tray::Slot& slot = tray->slots.at(i);
    RETURN_IF_ERROR(Save(folder, {slot.name.data(), std::min(slot.name_size, kMaxNameBytes)},
                         bytes.substr(std::min(slot.offset, bytes.size()), slot.size)));
  }
  return {};
}

}  // namespace

Result<TemporaryDirectory> MakeWorkFolder(const Assignment& assignment) {
  ASSIGN_OR_RETURN(TemporaryDirectory folder, TemporaryDirectory::Make());
  const std::string& path = folder.path();
  if (chmod(path.c_str(), 01777) != 0) return SystemError("open up", path);
  RETURN_IF_ERROR(Save(path, "mail.eml", assignment.content));
  RETURN_IF_ERROR(Save(path, "mail.txt", assignment.report.text));
  std::vector<NamedAttachment> documents = DocumentsOf(assignment.report);
  documents.resize(std::min(documents.size(), kMaxFiles));
  for (const auto& [name, file] : documents) {
    if (!file->text.empty()) RETURN_IF_ERROR(Save(path + "/text", name + ".txt", file->text));
  }
  if (!assignment.report.attachments.empty()) {
    RETURN_IF_ERROR(SaveFiles(assignment.content, path + "/files"));
  }
  return folder;
}

}  // namespace mailcell::ingest::agent::loop
