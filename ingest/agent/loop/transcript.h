#pragma once

#include <string>
#include <vector>

#include "ingest/agent/loop/briefing.h"

namespace mailcell::ingest::agent::loop {

// The conversation, kept within the model's context. Earlier turns change only when they must, so
// that the server's prompt cache serves them.
class Transcript {
 public:
  // `briefing` must outlive it.
  Transcript(const Briefing& briefing, std::size_t room_bytes);

  // The most that a tool should return.
  std::size_t result_bytes() const;
  void Add(std::string_view answer, std::string response);
  // Leaves out the oldest steps that do not fit, but never the briefing or the newest.
  std::vector<Turn> Turns() const;
  // For when the model's context proved too small. False if nothing is left to give up.
  bool Shrink();

 private:
  struct Exchange {
    std::string answer;
    std::string response;
  };

  const Briefing* briefing_;
  std::size_t room_bytes_;
  std::vector<Exchange> exchanges_;
};

}  // namespace mailcell::ingest::agent::loop
