#include <algorithm>
#include <vector>

#include "base/mail/header_block.h"
#include "base/text.h"
#include "base/text_file.h"
#include "ingest/extract/charset.h"
#include "ingest/extract/media_type.h"
#include "ingest/extract/text/html_tree.h"
#include "ingest/extract/text/plain_text.h"
#include "ingest/links/steps.h"
#include "ingest/mime/entity.h"
#include "ingest/mime/multipart.h"

namespace mailcell::ingest::links {
namespace {

constexpr std::size_t kMaxLabelBytes = 120;
constexpr int kMaxHtmlDepth = 512;

// A link, with the text between the link before it and its own end.
struct Stretch {
  std::string text;
  std::string url;
};

std::string_view LastSentence(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n.!<(") + 1);
  text.remove_prefix(text.size() - std::min(text.size(), kMaxLabelBytes));
  for (const std::string_view end : {". ", ".\n", "! ", "? ", "\n\n", "|"}) {
    if (const std::size_t at = text.rfind(end); at != std::string_view::npos)
      text.remove_prefix(at);
  }
  return text;
}

// As in "Click here to unsubscribe".
std::string_view PurposeIn(std::string_view following) {
  following = Trim(following.substr(0, kMaxLabelBytes));
  return following.starts_with("to ") ? following.substr(0, following.find_first_of(".|\n")) : "";
}

void Flatten(const GumboNode& node, int depth, std::vector<Stretch>& stretches) {
  if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
    stretches.back().text += CollapseSpace(node.v.text.text) + ' ';
  }
  const bool is_element = node.type == GUMBO_NODE_ELEMENT;
  if ((!is_element && node.type != GUMBO_NODE_DOCUMENT) || depth == kMaxHtmlDepth) return;
  const GumboTag tag = is_element ? node.v.element.tag : GUMBO_TAG_UNKNOWN;
  if (tag == GUMBO_TAG_STYLE || tag == GUMBO_TAG_SCRIPT) return;
  const auto attribute = [&](const char* name) {
    const GumboAttribute* found = gumbo_get_attribute(&node.v.element.attributes, name);
    return found == nullptr ? "" : found->value;
  };
  if (tag == GUMBO_TAG_IMG) stretches.back().text += attribute("alt");
  const GumboVector& children = is_element ? node.v.element.children : node.v.document.children;
  for (unsigned i = 0; i < children.length; ++i) {
    Flatten(*static_cast<const GumboNode*>(children.data[i]), depth + 1, stretches);
  }
  if (tag == GUMBO_TAG_P || tag == GUMBO_TAG_DIV || tag == GUMBO_TAG_TD || tag == GUMBO_TAG_LI) {
    stretches.back().text += "\n\n";
  }
  if (tag == GUMBO_TAG_A) {
    stretches.back().url = attribute("href");
    stretches.emplace_back();
  }
}

class Finder {
 public:
  explicit Finder(const Limits& limits) : limits_(limits), parts_left_(limits.parts) {}

  MarkedLinks Take() && { return std::move(marked_); }

  void InText(std::string_view text) {
    std::vector<Stretch> stretches;
    for (std::string& url : extract::text::LinksInText(text)) {
      const std::size_t at = text.find(url);
      if (at == std::string_view::npos) continue;
      const std::string_view before = text.substr(0, at);
      text.remove_prefix(at + url.size());
      stretches.push_back({std::string(before), std::move(url)});
    }
    stretches.push_back({std::string(text)});
    InStretches(stretches);
  }

  void InEntity(const mime::Entity& entity, std::size_t depth) {
    if (parts_left_ == 0 || depth > limits_.depth) return;
    --parts_left_;
    InHeader(mail::HeaderBlock::Parse(entity.header));
    std::string storage;
    if (entity.IsMultipart()) {
      const std::string boundary(Trim(entity.content_type.Bytes("boundary")));
      if (boundary.empty()) return;
      for (const std::string_view part :
           mime::SplitMultipart(entity.body, boundary, parts_left_).parts) {
        InEntity(mime::Entity::Parse(part), depth + 1);
      }
    } else if (entity.type == extract::kMessageType) {
      InEntity(mime::Entity::Parse(entity.DecodedBody(storage)), depth + 1);
    } else if (entity.type == extract::kHtmlType || entity.type == extract::kPlainType) {
      const std::string text = WithUnixLineEnds(extract::DecodeCharset(
          entity.content_type.Bytes("charset"), entity.DecodedBody(storage)));
      entity.type == extract::kHtmlType ? InHtml(text) : InText(text);
    }
  }

 private:
  void Mark(std::string_view text, std::string_view kind) {
    const std::optional<WebUrl> url = WebUrl::Parse(Trim(text));
    if (url && !kind.empty()) marked_.emplace(url->text(), kind);
  }

  // RFC 2369: addresses in angle brackets, in which white space does not count.
  void InHeader(const mail::HeaderBlock& header) {
    for (const char* name : {"List-Unsubscribe", "List-Subscribe"}) {
      for (const std::string_view field : header.All(name)) {
        std::string value = mime::DecodeHeaderText(field, {});
        std::erase_if(value, IsSpace);
        for (const std::string_view piece : Split(value, '<')) {
          Mark(piece.substr(0, piece.find('>')),
               "the link of a List-Unsubscribe or List-Subscribe field");
        }
      }
    }
  }

  void InHtml(const std::string& html) {
    const extract::text::HtmlTree tree(html);
    std::vector<Stretch> stretches(1);
    if (tree.document() != nullptr) Flatten(*tree.document(), 0, stretches);
    InStretches(stretches);
  }

  // The last has no link.
  void InStretches(const std::vector<Stretch>& stretches) {
    for (std::size_t i = 0; i + 1 < stretches.size(); ++i) {
      std::string label(LastSentence(stretches[i].text));
      label.append(" ").append(PurposeIn(stretches[i + 1].text));
      Mark(stretches[i].url, OneTimeKindOfLabel(label));
    }
  }

  Limits limits_;
  std::size_t parts_left_;
  MarkedLinks marked_;
};

}  // namespace

MarkedLinks FindMarkedLinks(std::string_view raw, std::string_view text, const Limits& limits) {
  Finder finder(limits);
  raw = WithoutUtf8Bom(raw);
  if (raw.starts_with("From ")) TakeLine(raw);
  finder.InEntity(mime::Entity::Parse(raw), 0);
  finder.InText(text);
  return std::move(finder).Take();
}

}  // namespace mailcell::ingest::links
