#include "ingest/extract/archive/cms.h"

#include <openssl/cms.h>
#include <openssl/crypto.h>

#include <memory>
#include <optional>

#include "ingest/extract/confine.h"
#include "ingest/extract/read_file.h"

namespace mailcell::ingest::extract::archive {
namespace {

using std::string_view_literals::operator""sv;

// The content types as encoded object identifiers.
constexpr std::string_view kSignedData = "\x06\x09\x2A\x86\x48\x86\xF7\x0D\x01\x07\x02";
constexpr std::string_view kEnvelopedData = "\x06\x09\x2A\x86\x48\x86\xF7\x0D\x01\x07\x03";
constexpr std::string_view kAuthEnvelopedData =
    "\x06\x0B\x2A\x86\x48\x86\xF7\x0D\x01\x09\x10\x01\x17";

// Nothing if the envelope is broken, or if more than padding follows it.
std::optional<std::string> Unwrap(std::string_view bytes) {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, nullptr);
  const auto* const start = reinterpret_cast<const unsigned char*>(bytes.data());
  const unsigned char* next = start;
  const std::unique_ptr<CMS_ContentInfo, decltype(&CMS_ContentInfo_free)> envelope(
      d2i_CMS_ContentInfo(nullptr, &next, static_cast<long>(bytes.size())), CMS_ContentInfo_free);
  if (!envelope) return std::nullopt;
  const auto used = static_cast<std::size_t>(next - start);
  if (bytes.find_first_not_of("\0\r\n "sv, used) != std::string_view::npos) return std::nullopt;
  ASN1_OCTET_STRING** content = CMS_get0_content(envelope.get());
  if (content == nullptr || *content == nullptr || ASN1_STRING_length(*content) == 0) return "";
  return std::string(reinterpret_cast<const char*>(ASN1_STRING_get0_data(*content)),
                     static_cast<std::size_t>(ASN1_STRING_length(*content)));
}

}  // namespace

CmsKind CmsKindOf(std::string_view bytes) {
  // A sequence, its length in one to six bytes, and the content type.
  constexpr std::size_t kLongestLength = 6;
  if (!bytes.starts_with('\x30')) return CmsKind::kNone;
  for (std::size_t at = 2; at <= 1 + kLongestLength && at < bytes.size(); ++at) {
    const std::string_view rest = bytes.substr(at);
    if (rest.starts_with(kSignedData)) return CmsKind::kSigned;
    if (rest.starts_with(kEnvelopedData) || rest.starts_with(kAuthEnvelopedData)) {
      return CmsKind::kEncrypted;
    }
  }
  return CmsKind::kNone;
}

std::string SignedContentOf(std::string_view bytes, Extraction& extraction) {
  const auto unwrap = [&] { return Unwrap(bytes).value_or(""); };
  if (extraction.confined()) return unwrap();
  Result<std::string> content = RunConfined(unwrap, extraction.BeginFile(), bytes.size());
  return content.ok() ? std::move(*content) : std::string();
}

void ReadCms(const File& file, Extraction& extraction, Attachment& entry) {
  if (CmsKindOf(file.bytes) == CmsKind::kEncrypted) {
    MarkUnread(entry, ReadStatus::kEncrypted, "it is encrypted with S/MIME");
    return;
  }
  const std::optional<std::string> content = Unwrap(file.bytes);
  if (!content) {
    MarkUnread(entry, ReadStatus::kFailed, "the signed envelope is broken");
  } else if (content->empty()) {
    entry.type = "application/pkcs7-signature";
  } else if (content->size() > extraction.expanded_left() ||
             !extraction.TakeExpanded(content->size())) {
    MarkUnread(entry, ReadStatus::kLimit, extraction.TooMuchExpanded());
  } else if (!extraction.TakePart()) {
    MarkUnread(entry, ReadStatus::kLimit, extraction.TooManyParts());
  } else {
    std::string name = file.name.substr(0, file.name.rfind('.'));
    entry.children.push_back(ReadAttachment(file.Member(std::move(name), *content), extraction));
  }
}

}  // namespace mailcell::ingest::extract::archive
