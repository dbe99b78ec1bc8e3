// Inspects the processes of real cells through /proc.

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

#include "base/crypto.h"
#include "base/host/accounts.h"
#include "base/text.h"
#include "sandbox/jail/spec.h"
#include "sandbox/vmm/host.h"
#include "tests/support/site.h"

namespace mailcell::host {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

std::string Proc(int pid, std::string_view name) { return fmt::format("/proc/{}/{}", pid, name); }
std::string LinkAt(const std::string& path) { return std::filesystem::read_symlink(path); }

// Returns a VMM that has been restored and waits in the pool.
int PooledVmm(Site& site) {
  site.StartService("triage");
  // The pool starts on its second cell when the first is done.
  WaitFor("a full pool", [&] { return site.Vmms().size() == 2; });
  return site.Vmms().front();
}

TEST(Jail, HoldsTheVmmInEveryWay) {
  Site site;
  const int vmm = PooledVmm(site);
  for (const char* kind : {"ns/user", "ns/mnt", "ns/pid", "ns/ipc", "ns/net", "ns/uts"}) {
    EXPECT_NE(LinkAt(Proc(vmm, kind)), LinkAt(Proc(getpid(), kind))) << kind;
    EXPECT_NE(LinkAt(Proc(vmm, kind)), LinkAt(Proc(site.Vmms().back(), kind)));
  }
  const std::string status = Must(ReadFile(Proc(vmm, "status")));
  const unsigned nobody = FindAccount("nobody").value().uid;
  EXPECT_THAT(status, HasSubstr(fmt::format("Uid:\t{0}\t{0}\t{0}\t{0}\n", nobody)));
  EXPECT_THAT(status, ContainsRegex("Groups:\t *\n"));
  for (const char* set : {"CapInh", "CapPrm", "CapEff", "CapBnd", "CapAmb"}) {
    EXPECT_THAT(status, HasSubstr(fmt::format("{}:\t0000000000000000", set)));
  }
  EXPECT_THAT(status, HasSubstr("NoNewPrivs:\t1\nSeccomp:\t2\nSeccomp_filters:\t"));
  const auto filters = [](const std::string& text) {
    return std::stoi(text.substr(text.find("Seccomp_filters:") + 16));
  };
  // The launcher's filter and the VMM's own.
  EXPECT_EQ(filters(status), filters(Must(ReadFile("/proc/self/status"))) + 2);

  const bool qemu = VmmName() == "qemu";
  const std::string limits = Must(ReadFile(Proc(vmm, "limits")));
  EXPECT_THAT(limits, ContainsRegex("Max address space +2147483648 +2147483648"));
  EXPECT_THAT(limits, ContainsRegex(qemu ? "Max file size +0 +0" : "Max file size +65536 +65536"));
  EXPECT_THAT(limits, ContainsRegex("Max core file size +0 +0"));
  EXPECT_EQ(Must(ReadFile(Proc(vmm, "environ"))), "");

  std::vector<std::string> root = Must(ListDirectory(Proc(vmm, "root")));
  std::erase(root, "dev");  // Only under KVM.
  if (!qemu) std::erase(root, "run");
  EXPECT_THAT(root, ElementsAre("lib64", "proc", "usr"));
  EXPECT_THAT(Must(ListDirectory(Proc(vmm, "root/usr/bin"))),
              ElementsAre(qemu ? "qemu-system-x86_64" : "firecracker"));
  const std::string mounts = Must(ReadFile(Proc(vmm, "mountinfo")));
  for (const std::string_view mount : Split(mounts, '\n')) {
    const bool for_sockets = !qemu && Split(mount, ' ').at(4) == sandbox::jail::kSocketDirectory;
    EXPECT_TRUE(Split(mount, ' ').at(5).starts_with(for_sockets ? "rw,nosuid,nodev,noexec" : "ro,"))
        << mount;
  }
  EXPECT_THAT(Must(ReadFile(Proc(vmm, "net/route"))),
              ContainsRegex("^Iface[^\n]*\ncell0[^\n]*\n$"));
}

TEST(Jail, G3_G4_TheVmmHoldsASealedTemplateWithNoSecretAndNoFileOfTheHost) {
  const std::string secret = "secret-" + NewId();
  setenv("PLANTED", secret.c_str(), 1);
  Site site;
  site.CopyImage();  // So that this service, which knows the secret, makes the template.
  site.mailbox_keys = fmt::format("signature = '{}'", secret);
  site.reply_keys +=
      fmt::format("username = 'u'\npassword_file = '{}'", site.WriteFile("pw", secret));
  const int vmm = PooledVmm(site);

  std::string memory_path;
  for (const std::string& fd : Must(ListDirectory(Proc(vmm, "fd")))) {
    const std::string target = LinkAt(Proc(vmm, "fd/" + fd));
    if (target.starts_with("/memfd:mailcell-template")) memory_path = Proc(vmm, "fd/" + fd);
    EXPECT_TRUE(!target.starts_with('/') || target.starts_with("/memfd:") ||
                target.starts_with("/dev/"))
        << target;
  }
  const Fd memory = Must(OpenFile(memory_path, O_RDWR));
  EXPECT_EQ(pwrite(memory.get(), "x", 1, 0), -1);

  const auto size = static_cast<std::size_t>(lseek(memory.get(), 0, SEEK_END));
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, memory.get(), 0);
  const auto holds = [&](std::string_view text) {
    return memmem(bytes, size, text.data(), text.size()) != nullptr;
  };
  EXPECT_TRUE(holds("Linux version"));
  EXPECT_FALSE(holds(secret));
  munmap(bytes, size);
}

// Runs a program in the jail in place of a VMM, and returns what it printed.
std::string RunJailed(const std::string& program, const std::vector<std::string>& arguments,
                      const std::string& user = "nobody", bool by_name = false) {
  sandbox::jail::JailSpec spec = Must(sandbox::vmm::JailFor(program, user));
  spec.max_address_space = 1 << 30;
  spec.devices = {"/dev/null"};
  spec.by_name = by_name;
  spec.argv.insert(spec.argv.end(), arguments.begin(), arguments.end());
  const FdPair lifeline = Must(MakeSocketPair());
  FdPair console = Must(MakeSocketPair());
  Command command{.argv = sandbox::jail::ToArguments(spec),
                  .fds = {-1, console.theirs.get(), console.theirs.get(), lifeline.theirs.get()}};
  command.argv.insert(command.argv.begin(), MAILCELL_BUILD_DIR "/mailcell-jail");
  const Process launcher = Must(Process::Start(command));
  console.theirs.Close();
  return Must(ReadToEnd(console.ours.get(), 1 << 20));
}

// As under Ubuntu's AppArmor, the namespace can be made and its maps cannot be written.
TEST(Jail, NamesUbuntusSysctlWhenItMayNotMapItsUser) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make("/tmp"));
  const char* script =
      R"(install "$1" "$2/jail" && chmod 755 "$2" && mount -t tmpfs tmpfs /proc && )"
      R"(exec setpriv --reuid=nobody --regid=nogroup --clear-groups "$2/jail" -- /bin/true)";
  const char* jail = MAILCELL_BUILD_DIR "/mailcell-jail";
  const Output output = Must(
      RunCommand({.argv = {"unshare", "--mount", "sh", "-c", script, "sh", jail, folder.path()}},
                 {}, std::chrono::minutes(1)));
  EXPECT_THAT(output.err,
              testing::AllOf(HasSubstr("setgroups"),
                             HasSubstr("kernel.apparmor_restrict_unprivileged_userns")));
}

TEST(Jail, AllowsNoProcessSocketFileOrWayToOutliveTheLauncher) {
  constexpr const char* kScript = R"(
    sub try { print "$_[0]: ", ($_[1] ? "allowed" : $!), "\n" }
    try("fork", defined fork);
    try("socket", socket(my $s, 1, 1, 0));
    try("unshare", syscall(272, 0x10000000) == 0);
    try("pdeathsig", syscall(157, 1, 0) == 0);
    try("write", open(my $w, ">", "/file"));
    try("read", open(my $r, "<", "/etc/passwd"));
  )";
  EXPECT_EQ(RunJailed("/usr/bin/perl", {"-e", kScript}),
            "fork: Function not implemented\nsocket: Function not implemented\n"
            "unshare: Function not implemented\npdeathsig: Function not implemented\n"
            "write: Read-only file system\nread: No such file or directory\n");
}

TEST(Jail, LetsAVmmThatListensConnectNowhereAndStoreNothing) {
  constexpr const char* kScript = R"(
    sub try { print "$_[0]: ", ($_[1] ? "allowed" : $!), "\n" }
    $SIG{XFSZ} = "IGNORE";
    my $name = pack("SZ*", 1, "/run/a");
    socket(my $server, 1, 1, 0);
    try("listen", bind($server, $name) && listen($server, 1));
    socket(my $client, 1, 1, 0);
    try("connect", connect($client, $name));
    try("inet", socket(my $inet, 2, 1, 0));
    try("link", symlink("/etc/passwd", "/run/b"));
    open(my $file, ">", "/run/c");
    try("write", syswrite($file, "x"));
  )";
  EXPECT_EQ(RunJailed("/usr/bin/perl", {"-e", kScript}, "nobody", /*by_name=*/true),
            "listen: allowed\nconnect: Function not implemented\ninet: Function not implemented\n"
            "link: Function not implemented\nwrite: File too large\n");
}

TEST(Jail, NeverRunsAVmmAsRoot) {
  EXPECT_THAT(RunJailed("/usr/bin/id", {}, "root"), HasSubstr("a VMM never runs as root"));
}

TEST(Jail, AnOrdinaryUserBakesAnImageAndRunsCells) {
  Site site;
  const Account user = FindAccount("daemon").value();
  // The build directory may be closed to this user.
  for (const char* name :
       {"mailcell", "mailcell-jail", "mailcell-guest", "support.model", "guest-files.txt"}) {
    site.WriteFile(name, Must(ReadFile(fmt::format(MAILCELL_BUILD_DIR "/{}", name))), 0755);
  }
  for (const std::string& file : Must(ListTree(site.image_dir))) {
    if (file.ends_with(".deb")) site.WriteFile("kernel.deb", Must(ReadFile(file)));
  }
  ASSERT_EQ(chown(site.Path("").c_str(), user.uid, user.gid), 0);
  const std::string config = site.WriteFile("user.toml", "[sandbox]\naccel = 'tcg'\n");
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"setpriv", fmt::format("--reuid={}", user.uid),
                                         fmt::format("--regid={}", user.gid), "--clear-groups",
                                         site.Path("mailcell"), "--config", config});
    return Must(OutputOf({.argv = arguments, .directory = site.Path("")}));
  };
  EXPECT_THAT(run({"image", "build", "--kernel", "kernel.deb"}), HasSubstr("A cell restores"));
  EXPECT_THAT(run({"scan", site.WriteFile("a.eml", MailAbout("Late"))}), HasSubstr("order_status"));
}

}  // namespace
}  // namespace mailcell::host
