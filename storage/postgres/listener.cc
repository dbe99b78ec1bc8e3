#include "storage/postgres/listener.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <csignal>

namespace mailcell::storage::postgres {
namespace {

constexpr int kReconnectMs = 1000;

}  // namespace

std::string ChannelFor(Work work) { return fmt::format("mailcell_{}", Name(work)); }

Result<std::unique_ptr<PostgresListener>> PostgresListener::Start(const StorageSettings& settings,
                                                                  Work work) {
  std::unique_ptr<PostgresListener> listener(new PostgresListener(settings, work));
  for (Fd* event : {&listener->bell_, &listener->stop_}) {
    *event = Fd(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    if (!event->valid()) return SystemError("make an event");
  }
  listener->Connect();
  // The role's own threads expect the signals.
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  listener->thread_ = std::jthread(&PostgresListener::Listen, listener.get());
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  return listener;
}

PostgresListener::~PostgresListener() { eventfd_write(stop_.get(), 1); }

Result<Fd> PostgresListener::Bell() const {
  Fd copy(fcntl(bell_.get(), F_DUPFD_CLOEXEC, 0));
  if (!copy.valid()) return SystemError("copy an event");
  return copy;
}

// Why it fails is told by whoever then uses the store.
bool PostgresListener::Connect() {
  auto opened = PostgresConnection::Open(settings_);
  if (!opened.ok()) return false;
  (*opened)->Add("LISTEN " + ChannelFor(work_));
  if ((*opened)->Finish(std::chrono::seconds(8)).ok()) connection_ = *std::move(opened);
  return connection_ != nullptr;
}

void PostgresListener::Listen() {
  while (true) {
    bool rings = false;
    if (connection_) {
      const Result<bool> heard = connection_->Hear();
      if (!heard.ok()) connection_.reset();
      rings = !heard.ok() || *heard;
    } else {
      rings = Connect();
    }
    if (rings) eventfd_write(bell_.get(), 1);
    std::array watched{pollfd{.fd = stop_.get(), .events = POLLIN},
                       pollfd{.fd = connection_ ? connection_->socket() : -1, .events = POLLIN}};
    poll(watched.data(), watched.size(), connection_ ? -1 : kReconnectMs);
    if (watched[0].revents != 0) return;
  }
}

}  // namespace mailcell::storage::postgres
