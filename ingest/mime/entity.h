#pragma once

#include <string>
#include <string_view>

#include "ingest/mime/content_field.h"

namespace mailcell::ingest::mime {

// A message or a body part (RFC 2045, 2.4).
struct Entity {
  // `bytes` must outlive the entity. `default_type` holds if it names no valid type.
  static Entity Parse(std::string_view bytes, std::string_view default_type = "text/plain");

  bool IsMultipart() const { return type.starts_with("multipart/"); }
  bool IsUuencoded() const;
  // True for a fragment of a message, and for a reference to content (RFC 2046, 5.2).
  bool HasContentElsewhere() const;

  // Empty if it has none. `charset` is as for DecodeHeaderText.
  std::string FileName(std::string_view charset) const;
  // The body with its transfer encoding undone. It points into the entity's bytes or `storage`.
  std::string_view DecodedBody(std::string& storage) const;

  std::string_view header;  // Not kept parsed, which can take many times its size.
  std::string type;         // In lower case, as the sender declares it.
  ContentField content_type;
  ContentField disposition;
  std::string encoding;
  std::string_view body;
};

}  // namespace mailcell::ingest::mime
