// One message on the screen, between a title and a line of keys.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/review/pager.h"
#include "app/review/screen.h"

namespace mailcell {

class ReviewWindow {
 public:
  Screen& screen() { return screen_; }
  Pager& pager() { return pager_; }
  const Ticket& message() const { return message_; }

  // Shows something that has to be read from its start. `place` is like "3 of 20".
  void Open(Ticket message, std::string place);
  // Takes a newer state of the same message. False if it has to be read again.
  bool Update(Ticket message);
  void ToggleFullText();
  // Shown until the next key.
  void Say(std::string text, Tone tone = Tone::kStrong);

  // `keys` is the last line.
  Status Draw(const std::string& keys);
  // Nothing if it was cancelled. Tab completes the answer from `choices`.
  Result<std::optional<std::string>> Ask(const std::string& question,
                                         const std::vector<std::string>& choices = {});
  Status ShowUntilKey(std::string_view text);

  // How long the whole decision has been seen for, if it has.
  std::optional<Duration> SeenFor() const;
  // Makes that time start again.
  void RestartSeenTime() { seen_since_.reset(); }

 private:
  ReviewText LayOut() const;
  std::string Title() const;
  Status DrawAbove(const std::string& last_line, bool cursor);

  Screen screen_;
  Screen::Size size_ = Screen::size();
  Colour colour_ = TerminalColour();
  Pager pager_;
  Ticket message_;
  Extent extent_ = Extent::kExcerpts;
  std::string place_;
  std::string status_;
  Tone status_tone_ = Tone::kPlain;
  std::optional<Deadline> seen_since_;
};

}  // namespace mailcell
