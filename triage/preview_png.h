#pragma once

#include <vector>

#include "base/protocol/report.h"
#include "base/result.h"

namespace mailcell::triage {

// `preview` has passed DecodeReport.
Result<PngPreview> EncodePng(const Preview& preview);
Result<std::vector<PngPreview>> EncodePngs(const std::vector<Preview>& previews);

}  // namespace mailcell::triage
