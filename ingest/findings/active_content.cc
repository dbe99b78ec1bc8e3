#include "ingest/findings/active_content.h"

#include <algorithm>

#include "base/text.h"
#include "ingest/findings/links.h"

namespace mailcell::ingest::findings {
namespace {

// As a browser takes it: without the controls and line ends that may disguise its scheme.
std::string UrlIn(std::string_view value) {
  std::string url(value);
  std::erase_if(url, [](char c) { return static_cast<unsigned char>(c) < ' '; });
  return std::string(Trim(url));
}

bool IsPassiveData(std::string_view url) {
  return (StartsWithIgnoreCase(url, "data:image/") &&
          !StartsWithIgnoreCase(url, "data:image/svg")) ||
         StartsWithIgnoreCase(url, "data:font/") || StartsWithIgnoreCase(url, "data:text/css");
}

// The bytes in long runs of base64, hexadecimal or escapes.
std::size_t EncodedBytesIn(std::string_view code) {
  constexpr std::size_t kShortestRun = 200;
  std::size_t total = 0;
  std::size_t run = 0;
  for (const char c : code) {
    run = IsAlnum(c) || c == '+' || c == '/' || c == '%' || c == '\\' ? run + 1 : 0;
    if (run >= kShortestRun) total += run == kShortestRun ? run : 1;
  }
  return total;
}

// Empty if the script is ordinary.
std::string_view SmugglingIn(std::string_view code) {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return Contains(code, word); });
  };
  constexpr std::string_view kBuildsPage = "a script builds a page from data that it carries";
  if (has({"write(atob(", "write(window.atob(", "eval(atob(", "innerhtml=atob(", "href=atob(",
           "location=atob(", "location.replace(atob("})) {
    return kBuildsPage;
  }
  // A site's bundle of libraries uses every one of the words below, and is mostly code.
  constexpr std::size_t kBundleBytes = 32 << 10;
  const std::size_t encoded = EncodedBytesIn(code);
  if (code.size() - encoded > std::max(kBundleBytes, encoded)) return {};
  const bool decodes = has({"atob", "fromcharcode", "frombase64", "uint8array([", ";base64,"}) ||
                       (encoded > 0 && has({"unescape(", "decodeuri", "uint8array", "decrypt("}));
  if (!decodes) return {};
  const bool names_download = has({".download=", "'download'", "\"download\""});
  if (has({"mssaveoropenblob", "mssaveblob"}) ||
      (has({"createobjecturl"}) && (names_download || has({".click(", "location", "open("}))) ||
      (names_download && has({"data:application/"}))) {
    return "a script assembles a download from data that it carries";
  }
  const bool writes = has({"document.write", "eval(", "newfunction(", "srcdoc"}) ||
                      (has({"innerhtml"}) && has({"atob"}));
  return encoded > 0 && writes ? kBuildsPage : "";
}

}  // namespace

void ActiveContent::AddLink(std::string_view value, std::string_view shown, bool downloads) {
  const std::string url = UrlIn(value);
  if (IsPassiveData(url) && !downloads) return;
  if (downloads && StartsWithIgnoreCase(url, "data:")) {
    extraction_.AddFinding(FindingCode::kHtmlSmuggling, file_.path,
                           "a link downloads a file that the page carries");
  }
  InspectLink(url, shown, file_.path, extraction_);
  Record(url);
}

void ActiveContent::AddResource(std::string_view value) {
  const std::string url = UrlIn(value);
  if (IsPassiveData(url)) return;
  if (StartsWithIgnoreCase(url, "data:text/html") ||
      StartsWithIgnoreCase(url, "data:application/octet-stream")) {
    extraction_.AddFinding(FindingCode::kHtmlSmuggling, file_.path,
                           "the page opens a file that it carries");
  }
  Record(url);
}

void ActiveContent::AddScript(std::string_view code) {
  has_scripts_ = true;
  for (const char c : code) {
    if (!IsSpace(c)) code_ += ToLower(c);
  }
  code_ += ';';
}

void ActiveContent::Finish() {
  if (code_.empty()) return;
  if (const std::string_view how = SmugglingIn(code_); !how.empty()) {
    extraction_.AddFinding(FindingCode::kHtmlSmuggling, file_.path, how);
  }
}

void ActiveContent::Record(std::string_view url) {
  if (StartsWithIgnoreCase(url, "javascript:")) AddScript(url);
  has_scripts_ |= StartsWithIgnoreCase(url, "data:");
  const bool leads_out = url.starts_with("//") || Contains(url, ":");
  if (leads_out && !url.starts_with('#') && !StartsWithIgnoreCase(url, "cid:")) {
    extraction_.AddLink(url);
  }
}

}  // namespace mailcell::ingest::findings
