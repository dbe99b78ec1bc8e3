// What the readers of all formats share: the file in hand, and the account of one message.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/report.h"

namespace mailcell {

struct File {
  std::string name;  // The sender's choice, so it decides nothing. It may be empty.
  std::string_view bytes;
  std::string charset;    // The sender's label, if there is one.
  std::string path;       // The place that findings name, such as "receipts.zip/a.pdf".
  std::size_t depth = 0;  // How many containers are around it.

  File Member(std::string member_name, std::string_view member_bytes) const;
};

class Extraction;

// Fills in `entry`, which arrives with the status `read`, and marks it if anything is left out.
// The text may be of any length and in any state: the caller cleans and cuts it.
using Reader = void (*)(const File& file, Extraction& extraction, Attachment& entry);

// The first cause stays.
void MarkUnread(Attachment& entry, ReadStatus status, std::string_view detail);
// Adds `piece`, unless it is blank, to `text` after an empty line.
void AppendParagraph(std::string& text, std::string_view piece);
// One bounded line of valid UTF-8.
std::string CleanLine(std::string_view text, std::size_t max_bytes);

// Counts what one message has used of its limits, and gathers its links and findings.
class Extraction {
 public:
  // Lowers limits that would let a report outgrow what the host accepts. Mail can turn up inside
  // any container, and `message_reader` reads it.
  Extraction(const Limits& limits, Reader message_reader);

  const Limits& limits() const { return limits_; }
  Reader read_message() const { return read_message_; }

  // Each returns false once its limit is passed.
  [[nodiscard]] bool TakePart();
  [[nodiscard]] bool TakeExpanded(std::size_t bytes);
  // Makes `text` valid UTF-8 with LF line ends and no controls, and cuts it to what is left.
  [[nodiscard]] bool TakeText(std::string& text);
  // Takes both texts of `entry`, and marks it if they were cut.
  void TakeTextOf(Attachment& entry);
  // Gives back bytes of text that were taken to hold their place.
  void ReturnText(std::size_t bytes) { text_left_ += bytes; }

  std::size_t parts_left() const { return parts_left_; }
  std::size_t expanded_left() const { return expanded_left_; }
  std::size_t text_left() const { return text_left_; }

  // The same words wherever a limit is met.
  std::string TooManyParts() const;
  std::string TooDeep() const;
  std::string TooMuchExpanded() const;
  std::string TooMuchText() const;

  void AddLink(std::string_view url);
  void AddFinding(const Finding& finding);
  // For what was left out and has no entry to show it. The first cause stays.
  void NoteUnread(std::string_view why);
  // Hands over the links, the findings and `unread`, and starts them afresh.
  Report TakeNotes();

  // True in a child that confinement already covers.
  bool confined() const { return confined_; }
  void set_confined() { confined_ = true; }

 private:
  Limits limits_;
  Reader read_message_;
  std::size_t parts_left_;
  std::size_t expanded_left_;
  std::size_t text_left_;
  Report notes_;
  std::set<std::string> seen_links_;
  bool confined_ = false;
};

}  // namespace mailcell
