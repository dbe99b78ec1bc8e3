#include "sandbox/vmm/machine.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>
#include <optional>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sandbox/gateway.h"

namespace mailcell::sandbox::vmm {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Socket = asio::local::stream_protocol::socket;

// The line of a console that best says why its machine stopped. A kernel panic follows the real
// cause with pages of registers, so the earliest telling line wins.
std::string LastWords(std::string_view console) {
  constexpr std::array kSigns{"mailcell: ",    "qemu-system", "Error: ", "what():",
                              "Out of memory", "segfault",    "traps: ", "Kernel panic"};
  constexpr std::size_t kMaxBytes = 300;
  std::string_view chosen;
  for (bool telling = false; !console.empty() && !telling;) {
    const std::string_view line = Trim(TakeLine(console));
    if (Contains(line, "warning: ")) continue;
    if (!line.empty()) chosen = line;
    for (const char* sign : kSigns) telling |= Contains(line, sign);
  }
  // The kernel's uptime means nothing to a reviewer.
  if (chosen.starts_with('[')) chosen = Trim(chosen.substr(chosen.find(']') + 1));
  return RepairUtf8(TruncateUtf8(ReplaceAll(chosen, "mailcell: ", ""), kMaxBytes));
}

// Not valid while nothing listens. The VMM chose what bears that name, so no link is followed.
Result<Fd> ConnectIn(const Fd& directory, const char* name) {
  const Fd node(openat(directory.get(), name, O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (!node.valid())
    return errno == ENOENT ? Result<Fd>(Fd()) : SystemError("open the VMM's socket", name);
  if (struct stat file{}; fstat(node.get(), &file) != 0 || !S_ISSOCK(file.st_mode)) {
    return Fail(Code::kMalformed, "the VMM's {} is no socket", name);
  }
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format("/proc/self/fd/{}", node.get()).copy(address.sun_path, sizeof address.sun_path - 1);
  Fd connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (connection.valid() &&
      connect(connection.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0)
    return connection;
  if (errno == ECONNREFUSED || errno == EAGAIN) return Fd();
  return SystemError("connect to the VMM's socket", name);
}

}  // namespace

class Machine::Impl {
 public:
  struct Stream {
    Socket socket;
    std::string unread;
  };

  Impl(Process launcher, Fd lifeline, Fd console, Fd channel, Fd monitor)
      : launcher_(std::move(launcher)),
        lifeline_(std::move(lifeline)),
        console_(Adopt(std::move(console))),
        channel_(Adopt(std::move(channel))),
        monitor_(Adopt(std::move(monitor))) {
    asio::async_read(console_.socket, asio::dynamic_buffer(console_text_, kMaxConsoleBytes),
                     [this](error_code error, std::size_t) {
                       (error ? console_closed_ : console_flooded_) = true;
                     });
  }

  ~Impl() {
    Kill();
    // The launcher exits once it has reaped the VMM. If it does not, ~Process kills both.
    launcher_.WaitUntil(DeadlineAfter(std::chrono::seconds(10)));
  }

  Stream& At(Port port) { return port == Port::kChannel ? channel_ : monitor_; }
  void CloseNetwork() { gateway_.reset(); }
  void Kill() { lifeline_.Close(); }
  int exit_fd() const { return launcher_.exit_fd(); }

  bool SetGatewayRules(const GatewayRules& rules) {
    if (gateway_) gateway_->SetRules(rules);
    return gateway_.has_value();
  }

  Status TakeDescriptors(const jail::JailSpec& spec, Deadline deadline) {
    if (spec.tap) {
      ASSIGN_OR_RETURN(Fd listener, FromLauncher(deadline));
      gateway_.emplace(io_, std::move(listener));
    }
    if (spec.by_name) {
      ASSIGN_OR_RETURN(sockets_, FromLauncher(deadline));
    }
    return {};
  }

  Result<int> Order(jail::LauncherOrder order, Deadline deadline) {
    int pid = 0;
    if (send(lifeline_.get(), &order, 1, MSG_NOSIGNAL) != 1 ||
        !WaitReadable(lifeline_.get(), deadline) ||
        recv(lifeline_.get(), &pid, sizeof pid, MSG_WAITALL) != sizeof pid) {
      return Stopped();
    }
    return pid;
  }

  Status Dial(Stream& stream, const char* name, std::string_view greeting, Deadline deadline) {
    // Soon at first, since a restore waits for it, and then seldom, since a boot takes seconds.
    for (std::chrono::microseconds pause(200);; pause = std::min(pause * 5 / 4, kLongestPause)) {
      ASSIGN_OR_RETURN(Fd connection, ConnectIn(sockets_, name));
      if (connection.valid()) {
        stream = Adopt(std::move(connection));
        if (greeting.empty()) return {};
        ASSIGN_OR_RETURN(const bool answered, Greet(stream, greeting, deadline));
        if (answered) return {};
      }
      io_.run_for(pause);
      if (console_closed_ || console_flooded_) return Stopped();
      if (DeadlineAfter({}) > deadline) return Fail(Code::kTimeout, "the deadline passed");
    }
  }

  // Runs the loop until the operation that `begin` starts on `stream` is over.
  template <typename Begin>
  Result<std::size_t> Await(Stream& stream, Deadline deadline, const Begin& begin) {
    ASSIGN_OR_RETURN(const std::optional<std::size_t> size, AwaitOrEnd(stream, deadline, begin));
    if (!size) return Stopped();
    return *size;
  }

 private:
  static constexpr std::chrono::microseconds kLongestPause = std::chrono::milliseconds(50);

  // Nothing if the stream has ended.
  template <typename Begin>
  Result<std::optional<std::size_t>> AwaitOrEnd(Stream& stream, Deadline deadline,
                                                const Begin& begin) {
    std::optional<error_code> outcome;
    std::size_t transferred = 0;
    begin([&](error_code error, std::size_t size) {
      outcome = error;
      transferred = size;
    });
    while (!outcome && !console_flooded_ && io_.run_one_until(deadline) > 0) {
    }
    if (!outcome) {
      // Closed, not cancelled: an operation of many steps would start its next one.
      error_code ignored;
      stream.socket.close(ignored);
      while (!outcome) io_.run_one();
      Kill();
      if (!console_flooded_) return Fail(Code::kTimeout, "the deadline passed");
    }
    if (console_flooded_) {
      return Fail(Code::kTooLarge, "the cell flooded its console with more than {}",
                  FormatSize(kMaxConsoleBytes));
    }
    if (*outcome == asio::error::not_found) {
      return Fail(Code::kTooLarge, "the VMM sent an overlong line");
    }
    return *outcome ? std::nullopt : std::optional(transferred);
  }

  Result<bool> Greet(Stream& stream, std::string_view greeting, Deadline deadline) {
    constexpr std::size_t kMaxAnswerBytes = 64;
    send(stream.socket.native_handle(), greeting.data(), greeting.size(), MSG_NOSIGNAL);
    const auto begin = [&](auto done) {
      asio::async_read_until(stream.socket, asio::dynamic_buffer(stream.unread, kMaxAnswerBytes),
                             '\n', done);
    };
    ASSIGN_OR_RETURN(const std::optional<std::size_t> size, AwaitOrEnd(stream, deadline, begin));
    stream.unread.erase(0, size.value_or(0));
    return size.has_value();
  }

  Result<Fd> FromLauncher(Deadline deadline) {
    if (!WaitReadable(lifeline_.get(), deadline)) {
      return Fail(Code::kTimeout, "the jail did not start in time");
    }
    Result<Fd> passed = ReceiveFd(lifeline_.get());
    if (!passed.ok()) return Stopped();
    return passed;
  }

  Stream Adopt(Fd fd) { return {Socket(io_, asio::local::stream_protocol(), fd.Release()), {}}; }

  Error Stopped() {
    Kill();
    const Deadline patience = DeadlineAfter(std::chrono::seconds(2));
    while (!console_closed_ && !console_flooded_ && io_.run_one_until(patience) > 0) {
    }
    const std::string words = LastWords(console_text_);
    return Fail(Code::kFailed, "the cell stopped unexpectedly{}{}", words.empty() ? "" : ": ",
                words);
  }

  Process launcher_;
  Fd lifeline_;
  Fd sockets_;
  std::string console_text_;
  bool console_closed_ = false;
  bool console_flooded_ = false;
  asio::io_context io_{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{io_.get_executor()};
  Stream console_;
  Stream channel_;
  Stream monitor_;
  std::optional<Gateway> gateway_;
};

Result<std::unique_ptr<Machine>> Machine::Start(const jail::JailSpec& spec,
                                                const std::vector<int>& files, Deadline deadline) {
  ASSIGN_OR_RETURN(FdPair console, MakeSocketPair());
  ASSIGN_OR_RETURN(FdPair lifeline, MakeSocketPair());
  ASSIGN_OR_RETURN(FdPair channel, MakeSocketPair());
  ASSIGN_OR_RETURN(FdPair monitor, MakeSocketPair());

  Command command{.argv = jail::ToArguments(spec),
                  .fds = {-1, console.theirs.get(), console.theirs.get(), lifeline.theirs.get(),
                          channel.theirs.get(), monitor.theirs.get()},
                  .environment = std::vector<std::string>(),
                  .own_process_group = true};
  command.argv.insert(command.argv.begin(), BesideProgram("mailcell-jail"));
  command.fds.insert(command.fds.end(), files.begin(), files.end());
  ASSIGN_OR_RETURN(Process launcher, Process::Start(command));
  for (FdPair* pair : {&console, &lifeline, &channel, &monitor}) pair->theirs.Close();

  std::unique_ptr<Impl> impl;
  try {
    impl = std::make_unique<Impl>(std::move(launcher), std::move(lifeline.ours),
                                  std::move(console.ours), std::move(channel.ours),
                                  std::move(monitor.ours));
  } catch (const boost::system::system_error& error) {
    return Fail(Code::kFailed, "cannot watch a cell: {}", error.what());
  }
  RETURN_IF_ERROR(impl->TakeDescriptors(spec, deadline));
  return std::unique_ptr<Machine>(new Machine(std::move(impl)));
}

Machine::Machine(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Machine::~Machine() = default;

Status Machine::Write(Port port, std::string_view bytes, Deadline deadline) {
  Impl::Stream& stream = impl_->At(port);
  RETURN_IF_ERROR(impl_->Await(stream, deadline, [&](auto done) {
    asio::async_write(stream.socket, asio::buffer(bytes), done);
  }));
  return {};
}

Result<std::string> Machine::Read(Port port, std::size_t size, Deadline deadline) {
  Impl::Stream& stream = impl_->At(port);
  if (stream.unread.size() < size) {
    RETURN_IF_ERROR(impl_->Await(stream, deadline, [&](auto done) {
      asio::async_read(stream.socket, asio::dynamic_buffer(stream.unread, size), done);
    }));
  }
  std::string bytes = std::exchange(stream.unread, stream.unread.substr(size));
  bytes.resize(size);
  return bytes;
}

Result<std::string> Machine::ReadLine(Port port, std::size_t max_bytes, Deadline deadline) {
  Impl::Stream& stream = impl_->At(port);
  const auto begin = [&](auto done) {
    asio::async_read_until(stream.socket, asio::dynamic_buffer(stream.unread, max_bytes), '\n',
                           done);
  };
  ASSIGN_OR_RETURN(const std::size_t size, impl_->Await(stream, deadline, begin));
  return Read(port, size, deadline);
}

bool Machine::HasUnread(Port port) {
  Impl::Stream& stream = impl_->At(port);
  error_code ignored;
  return !stream.unread.empty() || stream.socket.available(ignored) > 0;
}

Status Machine::Dial(Port port, const char* socket, std::string_view greeting, Deadline deadline) {
  return impl_->Dial(impl_->At(port), socket, greeting, deadline);
}

Status Machine::Freeze(Deadline deadline) {
  RETURN_IF_ERROR(impl_->Order(jail::LauncherOrder::kFreeze, deadline));
  return {};
}

Status Machine::Thaw(Deadline deadline) {
  RETURN_IF_ERROR(impl_->Order(jail::LauncherOrder::kThaw, deadline));
  return {};
}

Result<int> Machine::VmmPid(Deadline deadline) {
  return impl_->Order(jail::LauncherOrder::kIdentify, deadline);
}

bool Machine::SetGatewayRules(const GatewayRules& rules) { return impl_->SetGatewayRules(rules); }
void Machine::CloseNetwork() { impl_->CloseNetwork(); }
int Machine::exit_fd() const { return impl_->exit_fd(); }
void Machine::Kill() { impl_->Kill(); }

}  // namespace mailcell::sandbox::vmm
