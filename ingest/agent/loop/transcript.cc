#include "ingest/agent/loop/transcript.h"

#include <algorithm>

#include "base/text.h"
#include "ingest/agent/loop/parts.h"

namespace mailcell::ingest::agent::loop {
namespace {

constexpr std::size_t kLeastRoomBytes = 1200;
constexpr std::size_t kMostResultBytes = 16 << 10;

std::size_t SizeOf(const std::vector<Turn>& turns) {
  std::size_t size = 0;
  for (const Turn& turn : turns) size += turn.text.size();
  return size;
}

}  // namespace

Transcript::Transcript(const Briefing& briefing, std::size_t room_bytes)
    : briefing_(&briefing), room_bytes_(std::max(room_bytes, kLeastRoomBytes)) {}

std::size_t Transcript::result_bytes() const { return std::min(room_bytes_ / 5, kMostResultBytes); }

void Transcript::Add(std::string_view answer, std::string response) {
  exchanges_.push_back(
      {Trim(answer).empty() ? "(no answer)" : std::string(answer), std::move(response)});
}

std::vector<Turn> Transcript::Turns() const {
  std::vector<Turn> turns{{.text = briefing_->Text(room_bytes_ * 3 / 5)}};
  for (const Exchange& exchange : exchanges_) {
    turns.push_back({.from_model = true, .text = Shortened(exchange.answer, room_bytes_ / 8)});
    turns.push_back({.text = Shortened(exchange.response, room_bytes_ / 4)});
  }
  while (turns.size() > 3 && SizeOf(turns) > room_bytes_) {
    turns.erase(turns.begin() + 1, turns.begin() + 3);
  }
  return turns;
}

bool Transcript::Shrink() {
  const std::size_t before = SizeOf(Turns());
  room_bytes_ = std::max(before * 3 / 4, kLeastRoomBytes);
  return SizeOf(Turns()) < before;
}

}  // namespace mailcell::ingest::agent::loop
