// The envelope of S/MIME mail and of signed files such as invoice.xml.p7m (RFC 5652). Signatures
// are not verified.
#pragma once

#include <string>
#include <string_view>

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::archive {

enum class CmsKind { kNone, kSigned, kEncrypted };

// Compares signatures only, so it is safe outside confinement.
CmsKind CmsKindOf(std::string_view bytes);

// What was signed. Empty if the envelope is broken or holds only a signature. It parses in
// confinement, wherever it is called.
std::string SignedContentOf(std::string_view bytes, Extraction& extraction);

// A Reader. What was signed becomes the one child.
void ReadCms(const File& file, Extraction& extraction, Attachment& entry);

}  // namespace mailcell::ingest::extract::archive
