#include "base/mail/subject.h"

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::mail {

std::string TidyHeaderText(std::string_view decoded) {
  constexpr std::size_t kMaxBytes = 2000;
  const std::string line = CollapseSpace(WithoutControls(decoded));
  return std::string(Trim(TruncateUtf8(line, kMaxBytes)));
}

std::string ReplySubject(std::string_view subject) {
  std::string tidy = TidyHeaderText(subject);
  if (StartsWithIgnoreCase(tidy, "Re:")) return tidy;
  return "Re: " + (tidy.empty() ? "your message" : tidy);
}

}  // namespace mailcell::mail
