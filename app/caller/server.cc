#include "app/caller/server.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sysexits.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <list>

#include "app/caller/errands.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/host/accounts.h"
#include "base/log.h"
#include "base/process.h"

namespace mailcell::app::caller {
namespace {

// There is no limit for all together, which some could use up for the others.
constexpr std::ptrdiff_t kMostForOneUser = 16;
constexpr Duration kCheckMembersEvery = std::chrono::seconds(2);

// Closing a connection also closes any descriptor that was sent on it and never taken, and a socket
// with SO_LINGER would keep us waiting until a signal comes.
class Connection {
 public:
  explicit Connection(int fd) : fd_(fd) {}
  Connection(Connection&&) = default;
  ~Connection() {
    if (!fd_.valid()) return;
    const itimerval often{.it_interval = {.tv_usec = 1000}, .it_value = {.tv_usec = 1000}};
    const itimerval never{};
    setitimer(ITIMER_REAL, &often, nullptr);
    fd_.Close();
    setitimer(ITIMER_REAL, &never, nullptr);
  }

  int get() const { return fd_.get(); }

 private:
  Fd fd_;
};

struct Visit {
  unsigned uid = 0;
  Connection connection;
  Process process;
};

bool HasHungUp(const Connection& connection) {
  pollfd watched{.fd = connection.get()};
  return poll(&watched, 1, 0) > 0;
}

// Nothing has been sent on `connection` yet, so this does not wait.
void TurnAway(const Connection& connection, const Error& why) {
  const int status = why.code == Code::kBusy ? EX_TEMPFAIL : EXIT_FAILURE;
  for (const Fields& fields :
       {Fields{std::string(Name(Errand::kTell)), "mailcell: " + ForTerminal(why.message) + '\n'},
        Fields{std::string(Name(Errand::kExit)), std::to_string(status)}}) {
    static_cast<void>(SendFields(connection.get(), fields));
  }
}

class ReviewSocket {
 public:
  ReviewSocket(const Config& config, Fd listener)
      : config_(&config), listener_(std::move(listener)) {}

  // Reads nothing from any caller, so that none can hold it up.
  Status Run() {
    while (true) {
      Sleep();
      visits_.remove_if(IsOver);
      if (std::chrono::steady_clock::now() >= next_check_) {
        visits_.remove_if([&](const Visit& visit) { return !IsMember(visit.uid); });
        next_check_ = DeadlineAfter(kCheckMembersEvery);
      }
      RETURN_IF_ERROR(Accept());
    }
  }

 private:
  // By the system's user database, and not by the groups of the calling process: in a user
  // namespace that can keep its groups and take a subordinate uid, which no account would limit.
  bool IsMember(unsigned uid) const { return host::IsInGroup(uid, config_->review.group); }

  static bool IsOver(Visit& visit) {
    const std::optional<Exit> exit = visit.process.WaitUntil(Deadline());
    if (exit && exit->signal != 0)
      Log("review-ended", {{"user", host::UserName(visit.uid)}, {"reason", exit->Describe()}});
    return exit || HasHungUp(visit.connection);
  }

  void Sleep() const {
    std::vector<pollfd> watched{{listener_.get(), POLLIN, 0}};
    for (const Visit& visit : visits_) {
      watched.push_back({visit.process.exit_fd(), POLLIN, 0});
      watched.push_back({visit.connection.get(), 0, 0});
    }
    poll(watched.data(), watched.size(),
         visits_.empty() ? -1 : static_cast<int>(kCheckMembersEvery.count()));
  }

  Status Accept() {
    Connection connection(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (connection.get() < 0)
      return errno == EAGAIN || errno == ECONNABORTED ? Status() : SystemError("accept a reviewer");
    if (HasHungUp(connection)) return {};
    if (const Status begun = Begin(connection); !begun.ok()) TurnAway(connection, begun.error());
    return {};
  }

  // Takes `connection`, unless it fails.
  Status Begin(Connection& connection) {
    ASSIGN_OR_RETURN(const unsigned uid, PeerOf(connection.get()));
    if (!IsMember(uid)) {
      return Fail(Code::kFailed,
                  "reviewers are the members of the group {1}, and {0} is none; root can add one "
                  "with `adduser {0} {1}`",
                  host::UserName(uid), config_->review.group);
    }
    if (std::ranges::count(visits_, uid, &Visit::uid) >= kMostForOneUser)
      return Fail(Code::kBusy, "you have {} commands running already; end one", kMostForOneUser);
    ASSIGN_OR_RETURN(const Fd text, MakeMemoryFile("config", config_->text));
    ASSIGN_OR_RETURN(
        Process process,
        Process::Start(
            {.argv = {ProgramPath(), "serve", "--for-reviewer", "--config=" + config_->path},
             .fds = {-1, -1, STDERR_FILENO, connection.get(), text.get()}}));
    visits_.push_back({uid, std::move(connection), std::move(process)});
    return {};
  }

  const Config* config_;
  Fd listener_;
  std::list<Visit> visits_;  // Removing one ends its process.
  Deadline next_check_;
};

}  // namespace

Status RunReviewSocket(const Config& config, const std::function<void()>& on_ready) {
  // A client knows by this directory that the queue is not its own, also if that is in PostgreSQL.
  RETURN_IF_ERROR(MakeDirectories(config.storage.state_dir, 0700));
  Result<Fd> listener = ListenAt(config.review.socket);
  if (!listener.ok()) return listener.error().In("review.socket");
  std::signal(SIGALRM, [](int) {});  // See Connection.
  Log("review-listening", {{"socket", config.review.socket}, {"group", config.review.group}});
  on_ready();
  return ReviewSocket(config, *std::move(listener)).Run();
}

}  // namespace mailcell::app::caller
