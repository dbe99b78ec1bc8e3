#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/fd.h"
#include "base/files.h"
#include "sandbox/jail/steps.h"

namespace mailcell::sandbox::jail {
namespace {

constexpr std::uint64_t kInert = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV;

// A copy of the mounts at `path`, attached nowhere yet.
struct Graft {
  std::string path;
  Fd tree;
  bool directory = false;
};

Status Restrict(int tree, const char* path, unsigned flags, std::uint64_t attributes) {
  mount_attr change{.attr_set = attributes};
  if (mount_setattr(tree, path, flags, &change, sizeof change) != 0) {
    return SystemError("make a mount read-only");
  }
  return {};
}

Result<Graft> Cut(const std::string& path, std::uint64_t attributes) {
  Fd tree(open_tree(AT_FDCWD, path.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE));
  if (!tree.valid()) return SystemError("bind", path);
  RETURN_IF_ERROR(Restrict(tree.get(), "", AT_EMPTY_PATH | AT_RECURSIVE, attributes));
  return Graft{path, std::move(tree), IsDirectory(path)};
}

// Relative to the working directory, which is the new root.
Status Attach(const Graft& graft) {
  const std::string target = "." + graft.path;
  RETURN_IF_ERROR(MakeDirectories(graft.directory ? target : DirectoryOf(target)));
  if (!Exists(target)) RETURN_IF_ERROR(OpenFile(target, O_WRONLY | O_CREAT, 0444));
  if (move_mount(graft.tree.get(), "", AT_FDCWD, target.c_str(), MOVE_MOUNT_F_EMPTY_PATH) != 0) {
    return SystemError("mount", graft.path);
  }
  return {};
}

// The host's node may be closed to the VMM's user, so root makes one that the user owns.
Status CopyDevice(const std::string& path, const JailSpec& spec) {
  const std::string target = "." + path;
  RETURN_IF_ERROR(MakeDirectories(DirectoryOf(target)));
  struct stat device {};
  if (stat(path.c_str(), &device) != 0 ||
      mknod(target.c_str(), S_IFCHR | 0600, device.st_rdev) != 0 ||
      chown(target.c_str(), spec.uid, spec.gid) != 0) {
    return SystemError("make the device", path);
  }
  return {};
}

// Has room for a few names, and for no data.
Status MakeSocketDirectory(const JailSpec& spec, bool as_root) {
  const std::string target = fmt::format(".{}", kSocketDirectory);
  RETURN_IF_ERROR(MakeDirectories(target));
  if (mount("sockets", target.c_str(), "tmpfs", MS_NOSUID | MS_NODEV | MS_NOEXEC,
            "size=4k,nr_inodes=4,mode=700") != 0 ||
      (as_root && chown(target.c_str(), spec.uid, spec.gid) != 0)) {
    return SystemError("mount the jail's socket directory");
  }
  return {};
}

Result<std::vector<Graft>> CutAll(const JailSpec& spec, bool as_root) {
  std::vector<Graft> grafts;
  for (const std::string& path : spec.read_only) {
    ASSIGN_OR_RETURN(grafts.emplace_back(), Cut(path, kInert));
  }
  for (const std::string& path : as_root ? std::vector<std::string>() : spec.devices) {
    ASSIGN_OR_RETURN(grafts.emplace_back(), Cut(path, MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID));
  }
  // A VMM opens its memory by name, and a memory file has no other. This shows the VMM its own
  // descriptors and nothing else of /proc.
  ASSIGN_OR_RETURN(grafts.emplace_back(), Cut("/proc/self/fd", kInert));
  return grafts;
}

}  // namespace

Status EnterEmptyRoot(const JailSpec& spec, bool as_root) {
  if (unshare(CLONE_NEWNS) != 0 ||
      mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) {
    return SystemError("make a mount namespace");
  }
  ASSIGN_OR_RETURN(const std::vector<Graft> grafts, CutAll(spec, as_root));

  // Any directory serves to build on, since the mount is ours alone.
  if (mount("jail", "/tmp", "tmpfs", MS_NOSUID, "size=64k,mode=755") != 0 || chdir("/tmp") != 0) {
    return SystemError("mount the jail's root");
  }
  for (const Graft& graft : grafts) RETURN_IF_ERROR(Attach(graft));
  if (as_root) {
    for (const std::string& path : spec.devices) RETURN_IF_ERROR(CopyDevice(path, spec));
  }

  if (spec.by_name) RETURN_IF_ERROR(MakeSocketDirectory(spec, as_root));

  // Stacks the old root on the new one and then drops it, which needs no directory for it.
  if (syscall(SYS_pivot_root, ".", ".") != 0 || umount2(".", MNT_DETACH) != 0 || chdir("/") != 0) {
    return SystemError("change to the jail's root");
  }
  return Restrict(AT_FDCWD, "/", 0, MOUNT_ATTR_RDONLY);
}

}  // namespace mailcell::sandbox::jail
