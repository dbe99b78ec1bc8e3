#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include <nlohmann/json.hpp>

#include "base/process.h"
#include "base/protocol/record_json.h"
#include "base/text.h"
#include "base/utf8.h"
#include "storage/lookup/json_rows.h"
#include "storage/lookup/sources.h"

namespace mailcell::storage::lookup {
namespace {

constexpr std::size_t kMaxComplaintBytes = 500;

// What a child writes to one descriptor. A pipe holds it back, where a file would fill the memory.
struct Capture {
  Fd reader;
  Fd writer;
  std::string text;

  Status Open() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError("make a pipe");
    reader = Fd(ends[0]);
    writer = Fd(ends[1]);
    return {};
  }

  void ReadSome() {
    std::array<char, 1 << 16> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const ssize_t size = TEMP_FAILURE_RETRY(read(reader.get(), buffer.data(), buffer.size()));
    if (size > 0) {
      text.append(buffer.data(), static_cast<std::size_t>(size));
    } else {
      reader.Close();
    }
  }
};

// Until the child has ended and all that it wrote is read.
Status Drain(const Process& child, Capture& out, Capture& err, Deadline deadline) {
  while (out.text.size() + err.text.size() <= kMaxAnswerBytes) {
    const auto left = std::chrono::ceil<Duration>(deadline - Deadline::clock::now());
    if (left <= Duration()) return Fail(Code::kTimeout, "ran out of time");
    std::array watched{pollfd{child.exit_fd(), POLLIN}, pollfd{out.reader.get(), POLLIN},
                       pollfd{err.reader.get(), POLLIN}};
    const int wait_ms = static_cast<int>(std::min<Duration::rep>(left.count(), 60'000));
    const int ready = poll(watched.data(), watched.size(), wait_ms);
    // Polled in this order, the pipes are seen to be empty after the child is seen to have ended.
    if (ready == 1 && watched[0].revents != 0) return {};
    if (watched[1].revents != 0) out.ReadSome();
    if (watched[2].revents != 0) err.ReadSome();
  }
  return Fail(Code::kTooLarge, "printed more than {}", FormatSize(kMaxAnswerBytes));
}

}  // namespace

Result<Rows> Fetch(const CommandSource& source, const LookupRequest& request) {
  Json input = ToJson(request.call);
  input[kRequesterParameter] = request.requester;
  ASSIGN_OR_RETURN(const Fd in, MakeMemoryFile("stdin", DumpJson(input) + '\n'));
  Capture out;
  Capture err;
  RETURN_IF_ERROR(out.Open());
  RETURN_IF_ERROR(err.Open());
  ASSIGN_OR_RETURN(Process child,
                   Process::Start({.argv = source.argv,
                                   .fds = {in.get(), out.writer.get(), err.writer.get()},
                                   .directory = source.directory,
                                   .own_process_group = true}));
  out.writer.Close();
  err.writer.Close();
  const Status drained = Drain(child, out, err, request.deadline);
  // A script's own children go with it. Until it is reaped, nobody else can have its number.
  kill(-child.pid(), SIGKILL);
  const std::string& program = source.argv.front();
  if (!drained.ok()) return drained.error().In(program);
  if (const Exit exit = child.Wait(); !exit.succeeded()) {
    return Fail(Code::kFailed, "{} {}: {}", program, exit.Describe(),
                TruncateUtf8(Trim(err.text), kMaxComplaintBytes));
  }
  return RowsFromJson(out.text, source.selection, request.limits);
}

Result<std::string> Probe(const CommandSource& source, Deadline /*deadline*/) {
  if (!FindProgram(source.argv.front())) {
    return Fail(Code::kNotFound, "cannot run {}", source.argv.front());
  }
  return std::string("was not run; `mailcell lookup test` runs it");
}

}  // namespace mailcell::storage::lookup
