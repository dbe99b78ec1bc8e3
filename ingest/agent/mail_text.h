// Tells what the sender wrote just now from the greeting, the signature and the quoted history.
#pragma once

#include <string>
#include <string_view>

namespace mailcell {

struct MailText {
  std::string request;    // The new text, without greeting and signature.
  std::string signature;  // What follows the closing words or the signature mark.
  std::string history;    // Quoted and forwarded mail, without quote marks.
  std::string form_name;  // The value of a contact form's "Name:" line.
};

// Reads only the first 32 KB.
MailText SplitMailText(std::string_view body);

// Without leading "Re:", "Fwd:" and the like.
std::string_view BareSubject(std::string_view subject);

}  // namespace mailcell
