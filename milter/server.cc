#include "milter/server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <libmilter/mfapi.h>

#include "base/files.h"
#include "base/host/accounts.h"
#include "base/log.h"
#include "base/text.h"
#include "milter/callbacks.h"
#include "storage/queue/presence.h"

namespace mailcell::milter {
namespace {

constexpr Duration kDrainPatience = std::chrono::seconds(10);
// As many as Postfix has SMTP servers by default, and more. libmilter's own default is 20.
constexpr int kBacklog = 512;

// The socket takes the group of a set-group-id directory, so Postfix can connect to it.
Status MakeSocketDirectory(const std::string& directory) {
  if (Exists(directory)) return {};
  RETURN_IF_ERROR(MakeDirectories(directory));
  const std::optional<host::Account> postfix = host::FindAccount("postfix");
  if (postfix && chown(directory.c_str(), geteuid(), postfix->gid) == 0)
    chmod(directory.c_str(), 02750);
  return {};
}

// At the end of a mail we write our fields and then our answer. Nagle's algorithm would hold the
// answer back until the MTA acknowledged the fields, which it puts off for 40 ms. Connections
// inherit the option from the listener, which libmilter does not give out.
Status SendWithoutDelay() {
  ASSIGN_OR_RETURN(const std::vector<std::string> descriptors, ListDirectory("/proc/self/fd"));
  for (const std::string& name : descriptors) {
    const auto fd = static_cast<int>(ParseInteger(name).value_or(-1));
    int listens = 0;
    socklen_t size = sizeof listens;
    if (getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listens, &size) != 0 || listens == 0) continue;
    constexpr int kOn = 1;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof kOn);
  }
  return {};
}

Status Listen(const MilterSettings& settings) {
  const std::string& path = settings.socket->path;
  if (!path.empty()) {
    RETURN_IF_ERROR(MakeSocketDirectory(DirectoryOf(path)));
    // libmilter removes whatever socket it finds, even one that is in use.
    if (settings.socket->Probe().ok()) {
      return Fail(Code::kFailed, "another process is already listening on {}", path);
    }
  }
  std::string name = settings.socket->ForLibmilter();
  smfi_setconn(name.data());
  smfi_setbacklog(kBacklog);
  const mode_t usual = umask(~settings.socket_mode & 0777);
  errno = 0;
  const bool listening = smfi_opensocket(/*rmsocket=*/true) == MI_SUCCESS;
  umask(usual);
  if (listening) return path.empty() ? SendWithoutDelay() : Status();
  // libmilter tells only syslog why, but mostly leaves errno as it was.
  return errno != 0 ? SystemError("listen on", name)
                    : Fail(Code::kFailed, "cannot listen on {}", name);
}

// Sleeps in sigtimedwait, so that a second signal comes here too.
void Pause(const sigset_t& signals, Duration duration) {
  const timespec timeout{0, std::chrono::nanoseconds(duration).count()};
  sigtimedwait(&signals, nullptr, &timeout);
}

}  // namespace

Error RunMilter(storage::Spool& spool, const MilterSettings& settings,
                const storage::intake::Respell& respell, const std::function<void()>& on_ready) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const storage::intake::Intake intake(spool, settings.mailboxes);
  Drain drain;
  ASSIGN_OR_RETURN(Fd reports, spool.Watch(storage::Work::kGate));
  Gate gate(spool, std::move(reports), drain);
  MilterContext context{&settings, &spool, &intake, &respell, &drain, &gate};
  RETURN_IF_ERROR(RegisterCallbacks(context));
  RETURN_IF_ERROR(Listen(settings));
  std::jthread presence = storage::KeepPresent(spool, "milter", [&]() -> storage::Figures {
    return {{"done", context.stored},
            {"deferred", context.deferred},
            {"passed", context.passed},
            {"unstored_at", context.unstored_at}};
  });

  std::atomic<bool> broken = false;
  std::thread([&] {
    broken = smfi_main() != MI_SUCCESS;
    kill(getpid(), SIGTERM);
  }).detach();
  on_ready();

  // libmilter waits for the same signals on a thread of its own, and would at once stop answering
  // open connections. Linux gives a signal to the main thread if that is waiting for it.
  TEMP_FAILURE_RETRY(sigwaitinfo(&signals, nullptr));
  drain.Begin();
  Log("draining");
  const Deadline deadline = DeadlineAfter(kDrainPatience);
  while (!drain.empty() && std::chrono::steady_clock::now() < deadline) {
    Pause(signals, Duration(20));
  }
  // libmilter writes a verdict after our callback has returned. Should one be cut off even so,
  // the MTA defers the mail and we know it again when it comes back.
  Pause(signals, Duration(100));
  if (!settings.socket->path.empty()) unlink(settings.socket->path.c_str());
  presence = {};
  std::_Exit(broken ? EXIT_FAILURE : EXIT_SUCCESS);
}

}  // namespace mailcell::milter
