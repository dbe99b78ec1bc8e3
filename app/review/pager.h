// Scrolls through a message, and knows whether all that approval would do has been on screen.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "approval/views/text_view.h"

namespace mailcell::app::review {

class Pager {
 public:
  // None of it has been seen.
  void Open(approval::views::ReviewText text, std::size_t height);
  // The same matter laid out anew. Unless all of the decision had been seen, none of it has.
  void Reflow(approval::views::ReviewText text, std::size_t height);

  void Scroll(std::ptrdiff_t lines);
  void ScrollToDecision();
  // To the first line of the decision that has not been seen.
  void ScrollToUnseen();

  // Exactly `height` lines, which count as seen from now on.
  std::vector<std::string> Show();
  bool decision_seen() const { return unseen_ >= text_.lines.size(); }
  std::size_t lines_below() const;
  std::size_t height() const { return height_; }

 private:
  void ScrollTo(std::size_t line);

  approval::views::ReviewText text_;
  std::size_t height_ = 1;
  std::size_t top_ = 0;
  std::size_t unseen_ = 0;  // The decision has been on screen, without a gap, up to this line.
};

}  // namespace mailcell::app::review
