#include "sandbox/vmm/host.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <thread>

#include "base/fd.h"
#include "base/files.h"
#include "base/host/accounts.h"
#include "base/text.h"
#include "base/time.h"

namespace mailcell::sandbox::vmm {

Result<jail::JailSpec> JailFor(const std::string& program, const std::string& user) {
  jail::JailSpec spec{
      .read_only = {program, "/lib64/ld-linux-x86-64.so.2", "/usr/lib/x86_64-linux-gnu"},
      .argv = {program}};
  if (geteuid() != 0) return spec;
  const std::optional<host::Account> account = host::FindAccount(user);
  if (!account) return Fail(Code::kUsage, "sandbox.user: there is no account {}", user);
  spec.uid = account->uid;
  spec.gid = account->gid;
  return spec;
}

Result<std::string> ProgramIdentity(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return SystemError("find", path);
  return fmt::format("{} {} {}", path, file.st_size, file.st_mtime);
}

Status CheckDevice(const std::string& path) {
  RETURN_IF_ERROR(OpenFile(path, O_RDWR));
  return {};
}

std::string CpuIdentity() {
  const Result<std::string> info = ReadFile("/proc/cpuinfo");
  std::string identity;
  std::string_view rest = info.ok() ? std::string_view(*info) : std::string_view();
  // The first processor ends at an empty line.
  for (std::string_view line = TakeLine(rest); !line.empty(); line = TakeLine(rest)) {
    if (line.starts_with("model") || line.starts_with("flags")) identity += line;
  }
  return identity;
}

std::string HostKernel() {
  utsname system{};
  uname(&system);
  return fmt::format("{} {}", +system.release, +system.version);
}

std::string HostBootId() {
  const Result<std::string> id = ReadFile("/proc/sys/kernel/random/boot_id");
  return id.ok() ? std::string(Trim(*id)) : std::string();
}

bool HasSpareProcessor() {
  // "0.10 0.20 0.30 2/345 6789": two threads can run, and this one is among them.
  const Result<std::string> load = ReadFile("/proc/loadavg");
  if (!load.ok()) return true;
  const std::string_view start = std::string_view(*load).substr(0, load->find('/'));
  return ParseInteger(start.substr(start.rfind(' ') + 1)).value_or(0) <=
         std::thread::hardware_concurrency();
}

std::uint64_t TscKhz() {
  const Stopwatch watch;
  const std::uint64_t start = __builtin_ia32_rdtsc();
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  const auto ticks = static_cast<double>(__builtin_ia32_rdtsc() - start);
  return static_cast<std::uint64_t>(ticks / watch.ElapsedMs());
}

}  // namespace mailcell::sandbox::vmm
