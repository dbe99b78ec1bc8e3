// The whole terminal, for `review`. There is one at a time.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "base/time.h"

namespace mailcell::app::review {

struct Key {
  std::string text;  // A character, the name of a key, such as "Up" or "Enter", or what was pasted.
  bool pasted = false;
};

// Gives the terminal back as it was when it goes, and on any signal that ends or stops us.
class Screen {
 public:
  struct Size {
    std::size_t rows = 0;
    std::size_t columns = 0;

    bool operator==(const Size&) const = default;
  };

  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() { Leave(); }

  // kUsage if there is no terminal that can do this.
  static Status Check();
  Status Enter();
  void Leave();

  static Size size();
  // `lines` have been escaped. The cursor, if shown, follows the last.
  static Status Draw(const std::vector<std::string>& lines, bool cursor = false);
  // The keys that arrived together. None after `wait`, or if the screen has to be drawn again.
  Result<std::vector<Key>> Read(Duration wait);
  void DiscardInput();

 private:
  bool entered_ = false;
  std::string unread_;  // The start of a key or of a paste.
};

}  // namespace mailcell::app::review
