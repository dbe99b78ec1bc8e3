#include <array>

#include <fmt/core.h>

#include "base/crypto.h"
#include "base/text.h"
#include "storage/intake/steps.h"

namespace mailcell::storage::intake {
namespace {

constexpr std::array kAuthorsFields{
    "From", "Sender",     "Reply-To",    "To",         "Cc",           "Subject",
    "Date", "Message-ID", "In-Reply-To", "References", "Content-Type", "Content-Transfer-Encoding"};

std::string AuthorsFields(const mail::HeaderBlock& header) {
  std::string fields;
  for (const char* name : kAuthorsFields) {
    for (const std::string_view value : header.All(name))
      fields += fmt::format("{}:{}\n", name, CollapseSpace(value));
  }
  return fields;
}

// These decide what a body is, down to a space in a boundary. Two mails that differ in one must not
// share a verdict.
std::string MimeFields(const mail::HeaderBlock& header) {
  std::string fields;
  for (const mail::HeaderField& field : header.fields()) {
    const std::string name = ToLower(field.name);
    // Mail stores add the length.
    if (name.starts_with("content-") && name != "content-length")
      fields += fmt::format("{}:{}\n", name, field.value);
  }
  return fields;
}

}  // namespace

std::string FingerprintOf(std::string_view sender, const mail::HeaderBlock& header,
                          std::string_view raw) {
  // The delivered copy of a mail has LF line ends, and may have more or fewer at its end.
  std::string body = ReplaceAll(raw.substr(header.size()), "\r\n", "\n");
  body.resize(body.find_last_not_of('\n') + 1);
  body += '\n';
  return DigestOfParts(
      {DigestOfParts({ToLower(sender), AuthorsFields(header), body}), MimeFields(header)});
}

}  // namespace mailcell::storage::intake
