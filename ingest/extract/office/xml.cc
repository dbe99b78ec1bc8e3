#include "ingest/extract/office/xml.h"

#include <algorithm>
#include <charconv>
#include <new>
#include <optional>

#include <fmt/core.h>

#include "base/text.h"
#include "ingest/extract/charset.h"
#include "ingest/extract/office/content.h"

namespace mailcell::ingest::extract::office {
namespace {

std::string_view WithoutPrefix(std::string_view name) { return name.substr(name.find(':') + 1); }

void EndLineOf(std::string& text) {
  while (text.ends_with('\t')) text.pop_back();
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
}

// pugixml itself knows only Latin-1 and the encodings of Unicode.
std::string_view LegacyEncodingOf(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return {};
  std::string_view declaration = bytes.substr(0, bytes.find('>'));
  declaration.remove_prefix(std::min(declaration.find("encoding"), declaration.size()));
  declaration.remove_prefix(declaration.find_first_of("\"'") + 1);
  const std::string_view label = declaration.substr(0, declaration.find_first_of("\"'"));
  return StartsWithIgnoreCase(label, "utf") ? "" : label;
}

// Nothing if `bytes` end before it is known.
std::optional<std::string> RootNameWithin(std::string_view bytes) {
  std::string head(bytes);
  // This drops a byte order mark, and makes UTF-16 narrow.
  std::erase_if(head, [](char c) { return c == 0 || static_cast<unsigned char>(c) > 127; });
  std::string_view rest = Trim(head);
  while (rest.starts_with("<?") || rest.starts_with("<!")) {
    const std::string_view closer = rest.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = rest.find(closer);
    if (end == std::string_view::npos) return std::nullopt;
    rest = Trim(rest.substr(end + closer.size()));
  }
  if (!rest.empty() && !rest.starts_with('<')) return "";
  const std::size_t end = rest.find_first_of(" \t\r\n/>");
  if (end == std::string_view::npos) return std::nullopt;
  return std::string(WithoutPrefix(rest.substr(1, end - 1)));
}

}  // namespace

std::string_view LocalName(pugi::xml_node node) { return WithoutPrefix(node.name()); }

pugi::xml_node ChildNamed(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return LocalName(child) == name; });
}

pugi::xml_node DescendantNamed(pugi::xml_node node, std::string_view name) {
  return node.find_node([&](pugi::xml_node child) { return LocalName(child) == name; });
}

std::string_view AttributeNamed(pugi::xml_node node, std::string_view name) {
  const auto matches = [&](pugi::xml_attribute it) { return WithoutPrefix(it.name()) == name; };
  return node.find_attribute(matches).value();
}

std::string_view ValueOf(pugi::xml_node node, std::string_view name) {
  return AttributeNamed(ChildNamed(node, name), "val");
}

bool IsTrue(std::string_view value) { return value == "1" || value == "true" || value == "on"; }

double LeadingNumber(std::string_view text) {
  double number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

bool IsWhiteColour(std::string_view colour) {
  if (colour.starts_with('#')) colour.remove_prefix(1);
  std::uint32_t rgb = 0;
  std::from_chars(colour.data(), colour.data() + colour.size(), rgb, 16);
  return IsNearlyWhite(rgb) || colour == "white";
}

bool IsFillColour(std::string_view colour) {
  return !colour.empty() && colour != "auto" && colour != "none" && colour != "transparent" &&
         !IsWhiteColour(colour);
}

std::string RootName(std::string_view bytes) {
  constexpr std::size_t kUsualPrologueBytes = 2048;
  const std::optional<std::string> name = RootNameWithin(bytes.substr(0, kUsualPrologueBytes));
  return name ? *name : RootNameWithin(bytes).value_or("");
}

pugi::xml_document ParseXml(std::string_view bytes, std::string_view what, Attachment& entry) {
  const std::string_view legacy = LegacyEncodingOf(bytes);
  const std::string decoded = legacy.empty() ? "" : DecodeCharset(legacy, bytes);
  if (!legacy.empty()) bytes = decoded;
  // pugixml expands no entity that a document declares, and fetches nothing.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata,
                           legacy.empty() ? pugi::encoding_auto : pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    MarkUnread(entry, ReadStatus::kFailed,
               fmt::format("{} is broken: {}", what, parsed.description()));
  }
  return document;
}

bool IsTooDeep(int depth, Attachment& entry) {
  constexpr int kMaxDepth = 256;
  if (depth < kMaxDepth) return false;
  MarkUnread(entry, ReadStatus::kLimit, "its XML is nested too deeply");
  return true;
}

void OfficeText::Add(std::string_view text, bool is_hidden) {
  if (text.empty()) return;
  if (!is_hidden) EndLineOf(hidden);
  (is_hidden ? hidden : visible) += text;
}

void OfficeText::AddNote(std::string_view note) {
  if (Trim(note).empty()) return;
  EndLineOf(hidden);
  hidden += Trim(note);
  hidden += '\n';
}

void OfficeText::EndLine() {
  EndLineOf(visible);
  EndLineOf(hidden);
}

void OfficeText::EndLineIn(bool is_hidden) {
  if (!is_hidden) EndLineOf(visible);
  EndLineOf(hidden);
}

void OfficeText::EndCell(std::size_t start) {
  if (visible.size() > start && visible.ends_with('\n')) visible.pop_back();
  visible += '\t';
}

void OfficeText::MoveTo(Attachment& entry) {
  AppendParagraph(entry.text, visible);
  AppendParagraph(entry.hidden_text, hidden);
  *this = {};
}

}  // namespace mailcell::ingest::extract::office
