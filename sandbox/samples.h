// Built-in mail, for trials and rehearsals. It holds nothing of the operator's (G4).
#pragma once

#include <string>
#include <string_view>

namespace mailcell::sandbox {

inline constexpr std::string_view kWordsInSamplePdf = "Receipt for order 10001";

// Text, HTML and a PDF of one page: the paths that most mail takes through a cell.
std::string SampleMail();

}  // namespace mailcell::sandbox
