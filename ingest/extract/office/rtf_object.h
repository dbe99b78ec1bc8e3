#pragma once

#include <string_view>

#include "ingest/extract/office/content.h"

namespace mailcell::ingest::extract::office {

// Makes a child of what an OLE 1 object holds (MS-OLEDS, 2.2), or reports what it links to.
void ReadRtfObject(std::string_view object, const Document& document);

}  // namespace mailcell::ingest::extract::office
