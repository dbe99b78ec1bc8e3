// Random choices that are the same for a seed on every machine.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <random>

#include "base/text.h"

namespace mailcell {

// 1, unless MAILCELL_SEED asks for other runs than CI's.
inline std::uint64_t FirstSeed() {
  const char* text = std::getenv("MAILCELL_SEED");
  return static_cast<std::uint64_t>(text == nullptr ? 1 : ParseInteger(text).value());
}

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  // The standard's distributions differ between libraries.
  std::size_t Below(std::size_t limit) { return engine_() % limit; }
  bool OneIn(std::size_t count) { return Below(count) == 0; }
  template <typename Items>
  auto Pick(const Items& items) {
    return items[Below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace mailcell
