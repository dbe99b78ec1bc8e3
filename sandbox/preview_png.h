#pragma once

#include "base/report.h"
#include "base/result.h"

namespace mailcell {

// `preview` has passed DecodeReport.
Result<PngPreview> EncodePng(const Preview& preview);

}  // namespace mailcell
