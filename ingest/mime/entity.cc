#include "ingest/mime/entity.h"

#include "base/mail/header_block.h"
#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {
namespace {

// How much of `bytes` is header. Senders leave out the empty line after it, and others break a
// field over lines without folding it, so a stray line ends the header unless a field follows.
std::size_t HeaderSize(std::string_view bytes) {
  std::size_t size = 0;
  bool stray = false;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view line = TakeLine(rest);
    const std::size_t end = bytes.size() - rest.size();
    if (line.empty()) return stray ? size : end;
    if (IsSpace(line.front()) ? size > 0 && !stray : !mail::FieldNameOf(line).empty()) {
      size = end;
      stray = false;
    } else if (size == 0) {
      break;
    } else {
      stray = true;
    }
  }
  return size;
}

std::string DecodeQuotedPrintable(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const std::string_view whole = text;
    std::string_view line = TakeLine(text);
    const std::string_view end =
        whole.substr(line.size(), whole.size() - text.size() - line.size());
    // Relays may pad a line, even after the = of a soft break (RFC 2045, 6.7).
    const std::string_view unpadded = line.substr(0, line.find_last_not_of(" \t") + 1);
    const bool soft = unpadded.ends_with('=');
    if (soft) line = unpadded.substr(0, unpadded.size() - 1);
    bytes += mail::DecodeHexEscapes(line, '=');
    if (!soft) bytes += end;
  }
  return bytes;
}

// Mailing lists add a plain footer, under a rule, to a base64 body.
std::size_t Base64Size(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t start = text.size() - rest.size();
    const std::string_view line = Trim(TakeLine(rest));
    if (line.starts_with("--") || line.starts_with("__")) return start;
  }
  return text.size();
}

}  // namespace

Entity Entity::Parse(std::string_view bytes, std::string_view default_type) {
  const std::size_t header_size = HeaderSize(bytes);
  // The host reads the header with this parser too, so both see the same fields.
  const mail::HeaderBlock header = mail::HeaderBlock::Parse(bytes.substr(0, header_size));
  Entity entity{.header = bytes.substr(0, header_size),
                .content_type = ContentField(header.First("Content-Type")),
                .disposition = ContentField(header.First("Content-Disposition")),
                .encoding = ContentField(header.First("Content-Transfer-Encoding")).value(),
                .body = bytes.substr(header_size)};
  const std::string& declared = entity.content_type.value();
  entity.type = Contains(declared, "/") ? declared : default_type;
  return entity;
}

bool Entity::IsUuencoded() const { return Contains(encoding, "uue"); }

bool Entity::HasContentElsewhere() const {
  return type == "message/partial" || type == "message/external-body";
}

std::string Entity::FileName(std::string_view charset) const {
  std::string name = disposition.Text("filename", charset);
  if (name.empty()) name = content_type.Text("name", charset);
  if (!name.empty() || !IsUuencoded() || type.starts_with("text/")) return name;
  const std::vector<UuencodedFile> files = FindUuencodedFiles(body, 1);
  return files.empty() ? "" : DecodeHeaderText(files.front().name, charset);
}

std::string_view Entity::DecodedBody(std::string& storage) const {
  if (encoding == "base64") {
    const std::size_t size = type.starts_with("text/") ? Base64Size(body) : body.size();
    storage = mail::DecodeBase64(body.substr(0, size));
    if (size < body.size()) storage.append("\n").append(body.substr(size));
  } else if (encoding == "quoted-printable") {
    storage = DecodeQuotedPrintable(body);
  } else if (IsUuencoded()) {
    const std::vector<UuencodedFile> files = FindUuencodedFiles(body, 1);
    storage = DecodeUuencode(files.empty() ? body : files.front().block);
  } else {
    return body;
  }
  return storage;
}

}  // namespace mailcell::ingest::mime
