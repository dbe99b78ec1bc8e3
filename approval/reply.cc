#include "approval/reply.h"

#include <algorithm>

#include "base/mail/encoded_words.h"
#include "base/mail/header_block.h"
#include "base/mail/subject.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"

namespace mailcell {
namespace {

constexpr std::size_t kMaxColumns = 76;  // RFC 2047, 2.

// Folds at the spaces of `value`, which holds no control character.
std::string Field(std::string_view name, std::string_view value) {
  std::string field = std::string(name) + ':';
  std::size_t line_start = 0;
  for (const std::string_view word : Split(value, ' ')) {
    const bool first = field.size() == name.size() + 1;
    if (!first && field.size() - line_start + 1 + word.size() > kMaxColumns) {
      field += "\r\n";
      line_start = field.size();
    }
    field.append(" ").append(word);
  }
  return field + "\r\n";
}

// Text that merely looks like an encoded word is encoded too, or the reader would decode it.
bool CanGoPlain(std::string_view text) {
  return IsAscii(text) && !Contains(text, "=?") &&
         std::ranges::all_of(Split(text, ' '),
                             [](std::string_view word) { return word.size() < kMaxColumns - 10; });
}

std::string SubjectField(std::string_view subject) {
  const std::string text = TidyHeaderText(subject);
  return Field("Subject", CanGoPlain(text) ? text : EncodeWords(text));
}

std::string FromField(std::string_view name, const Address& address) {
  const std::string text = TidyHeaderText(name);
  if (text.empty()) return Field("From", address.text());
  const bool quotable = CanGoPlain(text) && text.find_first_of("\"\\") == std::string::npos;
  return Field("From", fmt::format("{} <{}>", quotable ? '"' + text + '"' : EncodeWords(text),
                                   address.text()));
}

// RFC 5322, 3.6.4.
std::string ThreadFields(const Heading& parent) {
  const std::string parent_id = Join(ParseMessageIds(parent.message_id), " ");
  const std::string references =
      Join(ParseMessageIds(Join(parent.references, " ") + ' ' + parent_id), " ");
  return (parent_id.empty() ? "" : Field("In-Reply-To", parent_id)) +
         (references.empty() ? "" : Field("References", references));
}

}  // namespace

Result<OutgoingMail> ComposeReply(const Delivery& delivery, std::string_view from_name,
                                  Timestamp now) {
  const Proposal& reply = delivery.proposal;
  const std::optional<Address> from = Address::Parse(reply.from);
  const std::optional<Address> to = Address::Parse(reply.to);
  if (!from || !to) {
    return Fail(Code::kMalformed, "{} is not a usable address", from ? reply.to : reply.from);
  }
  std::string wire = Field("Date", FormatMailDate(now));
  wire += FromField(from_name, *from);
  wire += "To: " + to->text() + "\r\n";
  wire += SubjectField(reply.subject);
  wire += Field("Message-ID", Join(ParseMessageIds(delivery.header_id), " "));
  wire += ThreadFields(delivery.message.heading);
  // No Auto-Submitted: a person stands behind this reply. Absence notices are still unwelcome.
  wire +=
      "X-Auto-Response-Suppress: OOF, AutoReply\r\n"
      "MIME-Version: 1.0\r\n"
      "Content-Type: text/plain; charset=utf-8\r\n"
      "Content-Transfer-Encoding: quoted-printable\r\n"
      "\r\n";
  wire += EncodeQuotedPrintable(reply.body);
  return OutgoingMail{*from, *to, std::move(wire)};
}

}  // namespace mailcell
