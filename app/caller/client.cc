#include "app/caller/client.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "app/caller/errands.h"
#include "app/config/config.h"
#include "approval/views/terminal.h"
#include "base/files.h"
#include "base/host/installation.h"
#include "base/text.h"

namespace mailcell::app::caller {
namespace {

bool IsClosedToUs(const std::string& directory) {
  return access(directory.c_str(), W_OK | X_OK) != 0 && errno == EACCES;
}

Error CutOff(const Errands& errands) {
  return Fail(Code::kBusy,
              "the service broke off, as it does when it is reloaded or stopped; `mailcell show` "
              "tells what was done{}",
              errands.unsaved().empty() ? "" : '\n' + KeptIn(errands.unsaved()));
}

}  // namespace

std::optional<std::string> SocketToUse(const std::string& config_flag) {
  const Result<Config> config = LoadConfig(config_flag);
  if (config.ok()) {
    const bool shut_out = !config->review.socket.empty() && IsClosedToUs(config->storage.state_dir);
    return shut_out ? std::optional(config->review.socket) : std::nullopt;
  }
  // Reviewers need not be able to read the system's configuration, or all that it names.
  if (ConfigPath(config_flag) == kSystemConfigPath && IsClosedToUs(host::kSystemStateDirectory))
    return kSystemReviewSocket;
  return std::nullopt;
}

Result<int> RunInService(const std::string& socket, const std::vector<std::string>& words,
                         std::set<std::string> paths) {
  const Result<Fd> connection = ConnectTo(socket);
  if (!connection.ok()) {
    return Fail(
        Code::kBusy,
        "{}\nreviewers go through the service, and it is down or lacks the role review; ask "
        "its operator to look at `systemctl status mailcell`",
        connection.error().message);
  }
  Fields request{views::OutputIsTerminal() ? "terminal" : "",
                 std::to_string(views::TerminalColumns()),
                 views::TerminalColour() == views::Colour::kOn ? "colour" : ""};
  request.insert(request.end(), words.begin(), words.end());
  // If the service has hung up, what it said before that is still there to be read.
  static_cast<void>(SendFields(connection->get(), request));
  Errands errands(std::move(paths));
  while (true) {
    Result<Fields> fields = ReceiveFields(connection->get(), kLargestFile);
    if (!fields.ok()) return CutOff(errands);
    const std::optional<Errand> errand = FromName<Errand>(fields->front());
    if (!errand) {
      return Fail(Code::kFailed, "the service asks for {}, so it is another version of mailcell",
                  fields->front());
    }
    fields->erase(fields->begin());
    if (errand == Errand::kExit)
      return static_cast<int>(ParseInteger(fields->at(0)).value_or(EXIT_FAILURE));
    static_cast<void>(SendFields(connection->get(), PackOutcome(errands.Do(*errand, *fields))));
  }
}

}  // namespace mailcell::app::caller
