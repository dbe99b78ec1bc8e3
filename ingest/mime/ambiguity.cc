#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "base/mail/header_block.h"
#include "base/text.h"
#include "ingest/mime/steps.h"

namespace mailcell::ingest::mime {
namespace {

constexpr auto kNpos = std::string_view::npos;

// Those of RFC 2045, and what sloppy senders write for the same.
constexpr auto kNoEncoding = std::to_array<std::string_view>(
    {"", "7bit", "8bit", "binary", "7", "8", "7-bit", "8-bit", "7bits", "8bits", "none", "plain",
     "text", "text/plain", "text/html", "us-ascii", "utf-8", "utf8", "iso-8859-1"});

struct Alias {
  std::string_view extension;
  std::string_view usual;
};

constexpr auto kAliases = std::to_array<Alias>(
    {{"jpeg", "jpg"}, {"jpe", "jpg"}, {"tiff", "tif"}, {"htm", "html"}, {"text", "txt"}});

bool IsNoEncoding(std::string_view encoding) {
  return std::ranges::find(kNoEncoding, encoding) != kNoEncoding.end();
}

// Empty for a name such as "Report 3.1" or "Mr. Lee's order".
std::string ExtensionOf(std::string_view name) {
  constexpr std::size_t kLongest = 5;
  const std::size_t dot = name.rfind('.');
  if (dot == kNpos) return {};
  std::string extension = ToLower(name.substr(dot + 1));
  if (extension.size() > kLongest || !std::ranges::all_of(extension, IsAlnum) ||
      std::ranges::all_of(extension, IsDigit)) {
    return {};
  }
  const auto* alias = std::ranges::find(kAliases, extension, &Alias::extension);
  return alias == kAliases.end() ? extension : std::string(alias->usual);
}

// Of two fields or parameters with one name, some programs take the first and others the last.
std::string ConflictIn(const mail::HeaderBlock& header) {
  std::set<std::string> types;
  std::set<std::string> boundaries;
  std::set<std::string> encodings;
  std::set<std::string> extensions;
  bool crowded = false;
  const auto add_names = [&](const ContentField& field, const std::string& parameter) {
    crowded |= field.is_full();
    for (const std::string& name : field.Readings(parameter)) {
      extensions.insert(ExtensionOf(DecodeHeaderText(name, {})));
    }
  };
  for (const std::string_view value : header.All("Content-Type")) {
    const ContentField field(value);
    if (Contains(field.value(), "/")) types.insert(field.value());
    for (std::string& boundary : field.Readings("boundary")) boundaries.insert(std::move(boundary));
    add_names(field, "name");
  }
  for (const std::string_view value : header.All("Content-Disposition")) {
    add_names(ContentField(value), "filename");
  }
  for (const std::string_view value : header.All("Content-Transfer-Encoding")) {
    const ContentField field(value);
    encodings.insert(IsNoEncoding(field.value()) ? "none" : field.value());
  }
  extensions.erase("");

  for (const auto& [what, values] :
       {std::pair{"types", &types}, std::pair{"boundaries", &boundaries},
        std::pair{"transfer encodings", &encodings}, std::pair{"file extensions", &extensions}}) {
    if (values->size() < 2) continue;
    return fmt::format("a part has two {}: {} and {}", what, *values->begin(), *values->rbegin());
  }
  return crowded ? "a header field has too many parameters" : "";
}

// Some programs end a line at a lone CR.
bool HidesFieldBehindCr(std::string_view header) {
  for (std::size_t at = header.find('\r'); at != kNpos; at = header.find('\r', at + 1)) {
    if (StartsWithIgnoreCase(header.substr(at + 1), "content-")) return true;
  }
  return false;
}

// Some decoders stop at the padding. A mailing list's footer after it is words, not base64.
bool HasDataAfterPadding(std::string_view body) {
  const std::size_t next = body.find_first_not_of("= \t\r\n", body.find('='));
  if (next == kNpos) return false;
  body.remove_prefix(next);
  const std::string_view line = Trim(TakeLine(body));
  return !Contains(line, " ") && (IsAlnum(line.front()) || line.front() == '+' || line[0] == '/');
}

}  // namespace

std::string AmbiguityOf(const Entity& entity) {
  if (std::string conflict = ConflictIn(mail::HeaderBlock::Parse(entity.header));
      !conflict.empty()) {
    return conflict;
  }
  if (HidesFieldBehindCr(entity.header)) return "a header field follows a lone carriage return";
  if (entity.HasContentElsewhere()) {
    return fmt::format("a {} part stands for content that some programs fetch or join",
                       entity.type);
  }
  if (entity.encoding == "base64") {
    const bool continues = !entity.IsMultipart() && HasDataAfterPadding(entity.body);
    return continues ? "base64 data goes on after its padding" : "";
  }
  if (entity.encoding == "quoted-printable" || entity.IsUuencoded() ||
      IsNoEncoding(entity.encoding)) {
    return {};
  }
  return fmt::format("the transfer encoding {} is not known", entity.encoding);
}

}  // namespace mailcell::ingest::mime
