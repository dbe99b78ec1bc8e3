// What the runs with faults share: a reviewer, and the count of what has happened.
#pragma once

#include <map>
#include <stop_token>
#include <thread>

#include "app/config/config.h"
#include "storage/lookup/action_rules.h"
#include "storage/queue/store.h"
#include "tests/support/mail.h"
#include "tests/support/reviewer.h"

namespace mailcell {

inline constexpr Duration kLongestStandstill = std::chrono::minutes(4);

// Fails if `done` stays the same for long before it reaches `goal`.
inline void Await(std::string_view what, const std::function<std::int64_t()>& done,
                  std::int64_t goal) {
  Stopwatch still;
  for (std::int64_t last = -1, now = 0; (now = done()) < goal;
       std::this_thread::sleep_for(Duration(100))) {
    if (std::exchange(last, now) != now) still = Stopwatch();
    if (still.ElapsedMs() > kLongestStandstill.count())
      throw std::runtime_error(fmt::format("{} stands at {} of {}", what, now, goal));
  }
}

// Slow enough for a fault to find it at work, before and after its effect.
inline void DeclareLoggedAction(Site& site) {
  site.WriteFile("act", "#!/bin/sh\nsleep 0.1\ncat >>\"$0.log\"\nsleep 0.1\n", 0755);
  site.more_tables +=
      "[[action]]\nname = 'act'\nargs.note = { type = 'string' }\nneeds_verified_sender = false\n"
      "command = ['sh', '-c', 'exec ./act']\n";
}

// Of three messages one is answered, one is answered after that action, and one is closed. It goes
// by what is stored, so it can be called again after any failure.
inline Status ReviewByTurns(storage::Store& store, const app::Config& config,
                            storage::QueueRow message) {
  const std::size_t choice = std::hash<std::string>()(message.headers.subject) % 3;
  if (choice == 0) {
    RETURN_IF_ERROR(
        DecideAs("ann", store.queue(), message.id, message.revision, decision::Close{""}));
    return {};
  }
  if (choice == 2 && message.actions.empty()) {
    ASSIGN_OR_RETURN(
        const storage::VettedAction action,
        storage::lookup::VetAction(config.triage.actions, {"act", {{"note", "x"}}},
                                   message.headers.requester, DeadlineAfter(kLongestStandstill)));
    ASSIGN_OR_RETURN(message, DecideAs("ann", store.queue(), message.id, message.revision,
                                       decision::Propose{action}));
  }
  for (const storage::Proposal& proposal : message.proposals()) {
    if (proposal.state == storage::ProposalState::kPending)
      RETURN_IF_ERROR(DecideAs("ann", store.queue(), message.id, message.revision,
                               decision::Approve{proposal.id}));
  }
  return {};
}

// Requires that each reply and action has happened as often as its state says, on all of `sites`
// together. Returns how many there are in each state.
inline std::map<std::string, int> CheckEffects(const std::vector<const Site*>& sites,
                                               const std::vector<storage::QueueRow>& messages) {
  std::map<std::string, int> effects;
  for (const Site* site : sites) {
    for (const std::string& reply :
         site->has_mta() ? site->Delivered("example.org") : std::vector<std::string>())
      ++effects[FieldsIn(reply, "In-Reply-To").at(0)];
    const std::string acted = ReadOrEmpty(site->Path("act.log"));
    for (const std::string_view line : Split(acted, '\n')) {
      constexpr std::string_view kKey = R"("idempotency_key":")";
      ++effects[std::string(line.substr(line.find(kKey) + kKey.size(), 16))];
    }
  }
  std::map<std::string, int> outcomes;
  for (const storage::QueueRow& message : messages) {
    for (const storage::Proposal& proposal : message.proposals()) {
      const auto found =
          effects.extract(proposal.action ? proposal.id : message.headers.message_id);
      const int count = found.empty() ? 0 : found.mapped();
      const int least = proposal.state == storage::ProposalState::kDone ? 1 : 0;
      const int most = proposal.state == storage::ProposalState::kUnknown ? 1 : least;
      EXPECT_TRUE(count >= least && count <= most)
          << message.id << ": " << Name(proposal.state) << ", and happened " << count << " times";
      ++outcomes[fmt::format("{} {}", proposal.name(), Name(proposal.state))];
    }
  }
  EXPECT_THAT(effects, testing::IsEmpty()) << "these were never approved";
  return outcomes;
}

}  // namespace mailcell
