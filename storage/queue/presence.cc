#include "storage/queue/presence.h"

#include <unistd.h>

#include <climits>
#include <cmath>
#include <cstdlib>
#include <deque>
#include <memory>

#include "base/host/periodic_task.h"

namespace mailcell::storage::inline queue {
namespace {

constexpr Duration kLookEvery = std::chrono::seconds(2);

class Announcer {
 public:
  Announcer(Part& part, std::string role, std::function<Figures()> figures)
      : part_(&part),
        figures_(std::move(figures)),
        presence_{.role = std::move(role), .host = HostName(), .pid = getpid()} {}
  Announcer(const Announcer&) = delete;
  Announcer& operator=(const Announcer&) = delete;
  // If that fails, the role shows as lost.
  ~Announcer() {
    if (heard_) static_cast<void>(part_->Depart(presence_));
  }

  // Each announcement is a synced write, so an idle role makes few.
  Status Look() {
    Figures now = figures_ ? figures_() : Figures();
    if (const auto done = now.extract("done")) now["per_minute"] = InLastMinute(done.mapped());
    if (heard_ && now == told_ && std::chrono::steady_clock::now() < due_) return {};
    presence_.figures = told_ = now;
    if (double load = 0; getloadavg(&load, 1) == 1)
      presence_.figures["load"] = std::llround(100 * load);
    presence_.figures["cores"] = std::thread::hardware_concurrency();
    Status announced = part_->Announce(presence_);
    heard_ = announced.ok();
    due_ = DeadlineAfter(kPresenceTerm / 3);
    return announced;
  }

 private:
  std::int64_t InLastMinute(std::int64_t done) {
    counts_.emplace_back(DeadlineAfter({}), done);
    while (counts_.front().first < DeadlineAfter(-std::chrono::minutes(1))) counts_.pop_front();
    return done - counts_.front().second;
  }

  Part* part_;
  std::function<Figures()> figures_;
  RolePresence presence_;
  Figures told_;
  bool heard_ = false;
  Deadline due_;
  std::deque<std::pair<Deadline, std::int64_t>> counts_;
};

}  // namespace

std::string HostName() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::jthread KeepPresent(Part& part, std::string role, std::function<Figures()> figures) {
  return host::PeriodicTask(
      "presence", kLookEvery,
      [announcer = std::make_shared<Announcer>(part, std::move(role), std::move(figures))](
          const std::stop_token&) { return announcer->Look(); });
}

}  // namespace mailcell::storage::inline queue
