#include "app/review/pager.h"

#include <algorithm>
#include <utility>

namespace mailcell::app::review {

void Pager::Open(approval::views::ReviewText text, std::size_t height) {
  text_ = std::move(text);
  height_ = height;
  top_ = 0;
  unseen_ = text_.decision;
}

void Pager::Reflow(approval::views::ReviewText text, std::size_t height) {
  const bool same = text.lines == text_.lines;
  const std::size_t unseen = decision_seen() ? text.lines.size() : same ? unseen_ : text.decision;
  const std::size_t top = top_ < text_.decision ? top_ : top_ - text_.decision + text.decision;
  Open(std::move(text), height);
  unseen_ = unseen;
  ScrollTo(top);
}

void Pager::ScrollTo(std::size_t line) {
  top_ = std::min(line, text_.lines.size() - std::min(text_.lines.size(), height_));
}

void Pager::Scroll(std::ptrdiff_t lines) {
  ScrollTo(static_cast<std::size_t>(
      std::max<std::ptrdiff_t>(0, static_cast<std::ptrdiff_t>(top_) + lines)));
}

void Pager::ScrollToDecision() { ScrollTo(text_.decision); }

void Pager::ScrollToUnseen() { ScrollTo(unseen_); }

std::vector<std::string> Pager::Show() {
  std::vector<std::string> shown(height_);
  for (std::size_t i = 0; i < height_ && top_ + i < text_.lines.size(); ++i)
    shown[i] = text_.lines[top_ + i];
  if (top_ <= unseen_) unseen_ = std::max(unseen_, top_ + height_);
  return shown;
}

std::size_t Pager::lines_below() const {
  return text_.lines.size() - std::min(text_.lines.size(), top_ + height_);
}

}  // namespace mailcell::app::review
