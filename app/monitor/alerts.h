// What needs the operator, and telling them so.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "app/config/config.h"
#include "storage/queue/health.h"

namespace mailcell::app::monitor {

// It holds no address and no text of a mail.
struct Alert {
  std::string code;
  std::string text;
  std::int64_t cases = 1;  // When this rises, the operator is told again.
  bool over = false;
};

std::vector<Alert> AlertsFor(const Result<HealthSnapshot>& health, const Config& config);

// Tells one channel of each alert when it begins, again after each `repeat`, and when it is over.
// Its memory is not in the store, which may be what is failing.
class Alarm {
 public:
  using Channel = std::function<Status(const Alert&)>;
  Alarm(Channel channel, Duration repeat) : channel_(std::move(channel)), repeat_(repeat) {}

  // What could not be told is told by the next call. Unless `complete`, an alert's absence means
  // nothing.
  Status Update(const std::vector<Alert>& alerts, bool complete, Deadline now);

 private:
  struct Told {
    Deadline at;
    std::int64_t cases = 0;
  };

  Channel channel_;
  Duration repeat_;
  std::map<std::string, Told> told_;  // By code.
};

// By name. The log is always among them. `config` must outlive them.
std::map<std::string, Alarm::Channel> AlertChannels(const Config& config);

}  // namespace mailcell::app::monitor
