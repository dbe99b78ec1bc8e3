// What an IMAP server says to one command (RFC 3501, 7), apart from the connection that carries it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace mailcell::host {

// One command is under way at a time, so one tag will do.
inline constexpr std::string_view kImapTag = "mc ";

struct ImapAnswer {
  static constexpr std::size_t kMaxLiteralBytes = 64 << 20;

  // Removes one answer from `unread`. `receive` appends to that whenever it runs short.
  static Result<ImapAnswer> Take(std::string& unread, const std::function<Status()>& receive);

  Status status() const;
  // From a line like "* OK [UIDNEXT 7] Predicted". 0 if there is none.
  std::int64_t NumberOf(std::string_view code) const;
  // The UIDs that a search gave, in rising order.
  std::vector<std::int64_t> Found() const;

  std::string verdict;  // "OK", "NO" or "BAD" and the server's words, or "+" if it wants more.
  std::vector<std::string> lines;
  std::string literal;  // The longest.
};

}  // namespace mailcell::host
