// Rich Text Format, with its objects and the HTML that Outlook wraps in it.
#include "ingest/extract/office/rtf.h"

#include "base/escape.h"
#include "base/text.h"
#include "base/utf8.h"
#include "tests/fuzz/readers.h"
#include "tests/fuzz/target.h"
#include "tests/unit/ingest/ole_fixtures.h"

namespace mailcell::fuzz {
namespace {

std::string EscapedForRtf(std::string_view text) {
  std::string rtf;
  const auto add = [&](char32_t unit) {
    rtf += "\\u" + std::to_string(static_cast<std::int16_t>(unit)) + '?';
  };
  while (!text.empty()) {
    const char32_t c = TakeCodePoint(text);
    if (c > 0xFFFF) {
      add(0xD7C0 + (c >> 10));
      add(0xDC00 + (c & 0x3FF));
    } else if (c >= 0x80) {
      add(c);
    } else {
      if (c == '\\' || c == '{' || c == '}') rtf += '\\';
      rtf += static_cast<char>(c);
    }
  }
  return rtf;
}

// Text that is written into a document comes back, on the side where it belongs.
void CheckWrittenText(std::string_view input) {
  const std::string text = CollapseSpace(WithoutControls(input.substr(0, 40)));
  const Report report = ReadChecked(fmt::format("{{\\rtf1 {0}{{\\v {0}}}}}", EscapedForRtf(text)),
                                    ingest::extract::office::ReadRtf);
  REQUIRE(report.attachments[0].text == text && report.attachments[0].hidden_text == text);
}

bool CheckRtf(std::string_view input) {
  CheckWrittenText(input.substr(input.size() / 2));
  const Report report = ReadUnderLimits(input, ingest::extract::office::ReadRtf);
  const Attachment& entry = report.attachments[0];
  // Nothing that follows can take back what the document began with.
  if (input.size() % 4 == 1) {
    const Report longer =
        ReadChecked(fmt::format(R"({{\rtf1{{\*\fldinst DDE a}}first\par {})", input),
                    ingest::extract::office::ReadRtf);
    REQUIRE(longer.attachments[0].text.starts_with("first"));
    REQUIRE(!longer.findings.empty() && longer.findings[0].code == "dde");
  }
  return !entry.text.empty() || !entry.children.empty();
}

// As \bin, so that mutations reach the object's fields without having to be hexadecimal.
std::string RtfWithObject(std::size_t format, const std::string& kind, const std::string& content) {
  return R"({\rtf1{\object{\*\objdata\bin9999 )" + Le(0x501, 4) + Le(format, 4) + Counted(kind) +
         Counted(R"(\\example.org\a)") + Counted("") + Counted(content);
}

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long seeds take several lines.
Target RtfTarget() {
  const std::string package = PackagedFile("a.txt", "inner").streams.begin()->second.substr(4);
  return {
      "rtf",
      CheckRtf,
      {R"({\rtf1\ansicpg1250\deff1{\fonttbl{\f1\fcharset128 A;}{\f2\cpg1251 B;}{\f3\fcharset2 C;}})"
       R"(\'bf{\f1\'93\'8c}{\f2\'e4}{\f3\'b7}\u8364?\uc2\u-10179??\u-8704\'3f\'3f\{\~\_\emdash})",
       R"({\rtf1{\colortbl;\red255\green255\blue255;\red0\green0\blue99;}{\info{\title T}}a{\v b})"
       R"({\cf1 c\highlight2 d}{\fs2 e}\trowd\clcbpat2\intbl f\cell\row\pard\plain{\header g}}h)",
       R"({\rtf1{\field{\*\fldinst HYPERLINK "https://example.org/"}{\fldrslt shop}})"
       R"({\*\fldinst QUOTE 68 68 69}{\*\fldinst INCLUDETEXT "\\\\\\\\a.test\\\\b"})"
       R"({\*\template file://a.test/t}})",
       R"({\rtf1{\upr{old}{\*\ud{new}}}{\shp{\sp{\sn gtextUNICODE}{\sv art}}{\shptxt box})"
       R"({\shprslt again}}{\*\unknown no}{\pict 89504e47 0d0a1a0a}{\pict 0102}})",
       R"({\rtf1\fromhtml1{\*\htmltag <p>}\htmlrtf only\par\htmlrtf0 shown)"
       R"({\*\htmltag <i style="display:none">}secret{\*\htmltag </i>}})",
       RtfWithObject(2, "Package", package), RtfWithObject(1, "Word.Document.8", ""),
       RtfWithObject(2, "OLE2Link", R"({\rtf1 inner})")},
      WordsIn(
          R"({ } {\* \' \u \uc0 \u-10179 \bin4 \par \cell \tab \v \v0 \deleted \plain \pard \fs1 )"
          R"(\cf1 \cb2 \cbpat2 \f1 \fcharset134 \ansicpg \cpg 932 65001 1200 \mac \pc \pca )"
          R"(\fonttbl \colortbl \upr \ud \objdata \pict \fldinst \template \sn \sv \footnote )"
          R"(\annotation \footer \nonshppict \background \fromhtml \htmltag \htmlrtf DDEAUTO )"
          R"(wzDescription 99999999999 http://)"),
      1000};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace mailcell::fuzz
