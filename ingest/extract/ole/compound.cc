#include "ingest/extract/ole/compound.h"

#include <gsf/gsf.h>

#include <algorithm>
#include <memory>

#include "base/text.h"

namespace mailcell::ingest::extract::ole {
namespace {

constexpr std::size_t kClassIdBytes = 16;
constexpr int kMaxStorageDepth = 64;
// libgsf takes quadratic time over the entries of one storage.
constexpr int kMaxEntries = 10'000;

struct Unref {
  void operator()(void* object) const { g_object_unref(object); }
};
template <typename T>
using Owned = std::unique_ptr<T, Unref>;

guint8* Raw(std::string& bytes) { return reinterpret_cast<guint8*>(bytes.data()); }
const guint8* Raw(std::string_view bytes) { return reinterpret_cast<const guint8*>(bytes.data()); }

bool LoadStream(GsfInput* input, std::string& stream, std::size_t& bytes_left) {
  const auto size = static_cast<std::size_t>(gsf_input_size(input));
  if (size > bytes_left) return false;
  bytes_left -= size;
  stream.resize(size);
  return size == 0 || gsf_input_read(input, size, Raw(stream)) != nullptr;
}

Storage Load(GsfInfile* folder, int depth, std::size_t& bytes_left) {
  Storage storage{.class_id = std::string(kClassIdBytes, '\0')};
  gsf_infile_msole_get_class_id(GSF_INFILE_MSOLE(folder), Raw(storage.class_id));
  const int count = gsf_infile_num_children(folder);
  storage.damaged = count > kMaxEntries || depth > kMaxStorageDepth;
  if (storage.damaged) return storage;
  for (int i = 0; i < count; ++i) {
    const Owned<GsfInput> child(gsf_infile_child_by_index(folder, i));
    const char* name = child ? gsf_input_name(child.get()) : nullptr;
    if (name == nullptr) {
      storage.damaged = true;
    } else if (gsf_infile_num_children(GSF_INFILE(child.get())) >= 0) {
      Storage inner = Load(GSF_INFILE(child.get()), depth + 1, bytes_left);
      inner.name = ToLower(name);
      storage.damaged |= inner.damaged;
      storage.storages.push_back(std::move(inner));
    } else {
      // Of two streams with one name, Windows might take the other.
      const auto [stream, is_new] = storage.streams.try_emplace(ToLower(name));
      storage.damaged |= !is_new || !LoadStream(child.get(), stream->second, bytes_left);
    }
  }
  std::ranges::sort(storage.storages, {}, &Storage::name);
  return storage;
}

void Write(const Storage& storage, GsfOutfile* folder) {
  if (storage.class_id.size() == kClassIdBytes) {
    gsf_outfile_msole_set_class_id(GSF_OUTFILE_MSOLE(folder), Raw(storage.class_id));
  }
  for (const auto& [name, bytes] : storage.streams) {
    const Owned<GsfOutput> child(gsf_outfile_new_child(folder, name.c_str(), FALSE));
    gsf_output_write(child.get(), bytes.size(), Raw(bytes));
    gsf_output_close(child.get());
  }
  for (const Storage& inner : storage.storages) {
    const Owned<GsfOutput> child(gsf_outfile_new_child(folder, inner.name.c_str(), TRUE));
    Write(inner, GSF_OUTFILE(child.get()));
  }
  gsf_output_close(GSF_OUTPUT(folder));
}

}  // namespace

std::string_view Storage::Stream(std::string_view stream) const {
  const auto found = streams.find(stream);
  return found == streams.end() ? std::string_view() : found->second;
}

const Storage* Storage::Find(std::string_view storage) const {
  const auto found = std::ranges::find(storages, storage, &Storage::name);
  return found == storages.end() ? nullptr : &*found;
}

Status LoadCompoundLibrary() {
  const Result<Storage> sample = ParseCompound(WriteCompound({.streams = {{"a", "b"}}}));
  if (sample.ok() && sample->Stream("a") == "b") return {};
  return Fail(Code::kFailed, "libgsf cannot read a sample compound file");
}

Result<Storage> ParseCompound(std::string_view bytes) {
  // libgsf skips a broken directory entry, and says so only in its log.
  bool warned = false;
  const GLogFunc note = [](const gchar*, GLogLevelFlags level, const gchar* message, gpointer to) {
    const bool lost = (level & G_LOG_LEVEL_CRITICAL) != 0 || Contains(message, "entry") ||
                      Contains(message, "cycle") || Contains(message, "Unknown stream type");
    if (lost && to != nullptr) *static_cast<bool*>(to) = true;
  };
  g_log_set_default_handler(note, &warned);
  const Owned<GsfInput> input(
      gsf_input_memory_new(Raw(bytes), static_cast<gsf_off_t>(bytes.size()), FALSE));
  const Owned<GsfInfile> folder(gsf_infile_msole_new(input.get(), nullptr));
  std::size_t bytes_left = bytes.size();
  Storage root = folder ? Load(folder.get(), 0, bytes_left) : Storage();
  g_log_set_default_handler(note, nullptr);
  if (!folder) return Fail(Code::kMalformed, "the compound file is damaged");
  root.damaged |= warned;
  return root;
}

std::string WriteCompound(const Storage& root) {
  const Owned<GsfOutput> output(gsf_output_memory_new());
  const Owned<GsfOutfile> folder(gsf_outfile_msole_new(output.get()));
  Write(root, folder.get());
  const guint8* bytes = gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(output.get()));
  return {reinterpret_cast<const char*>(bytes),
          static_cast<std::size_t>(gsf_output_size(output.get()))};
}

}  // namespace mailcell::ingest::extract::ole
