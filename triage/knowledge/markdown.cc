#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>
#include <mutex>

#include "base/text.h"
#include "triage/knowledge/steps.h"

namespace mailcell::triage::knowledge {
namespace {

constexpr int kMaxDepth = 32;

std::string TextOrEmpty(const char* text) { return text == nullptr ? "" : text; }

std::vector<cmark_node*> ChildrenOf(cmark_node* node) {
  std::vector<cmark_node*> children;
  for (cmark_node* child = cmark_node_first_child(node); child != nullptr;
       child = cmark_node_next(child)) {
    children.push_back(child);
  }
  return children;
}

// Without each stretch from `open` to `close`, or to the end if it is not closed.
std::string Without(std::string_view text, std::string_view open, std::string_view close) {
  std::string rest;
  for (std::size_t at = text.find(open); at != std::string_view::npos; at = text.find(open)) {
    rest += text.substr(0, at);
    const std::size_t end = text.find(close, at);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + close.size());
  }
  return rest.append(text);
}

std::string_view WithoutFrontMatter(std::string_view text) {
  const std::size_t end = text.find("\n---\n");
  const bool has = text.starts_with("---\n") && end != std::string_view::npos &&
                   Contains(text.substr(0, text.find('\n', 4)), ":");
  return has ? text.substr(end + 5) : text;
}

std::string LinkText(const std::string& words, std::string_view url) {
  if (url.starts_with("mailto:")) url.remove_prefix(7);
  // A link to another file of the folder means nothing to a customer.
  const bool is_public = Contains(url, "://") || Contains(url, "@");
  return is_public && url != words ? fmt::format("{} ({})", words, url) : words;
}

// `rows` begins with the header.
std::string TableText(const std::vector<std::string>& rows) {
  std::vector<std::string> lines;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    std::string_view labels = rows.front();
    std::vector<std::string> cells;
    for (std::string_view values = rows[i]; !values.empty();) {
      const std::string_view label = TakeLine(labels);
      const std::string_view value = TakeLine(values);
      if (!value.empty())
        cells.push_back(fmt::format("{}{}{}", label, label.empty() ? "" : ": ", value));
    }
    lines.push_back("- " + Join(cells, "; "));
  }
  return Join(lines, "\n");
}

std::string ListText(cmark_node* list, std::vector<std::string> items) {
  const bool numbered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
  int number = cmark_node_get_list_start(list);
  for (std::string& item : items) {
    item = (numbered ? fmt::format("{}. ", number++) : "- ") + ReplaceAll(item, "\n", "\n  ");
  }
  return Join(items, "\n");
}

std::string PlainText(cmark_node* node, int depth = 0) {
  if (depth > kMaxDepth) return {};
  std::vector<std::string> parts;
  for (cmark_node* child : ChildrenOf(node)) parts.push_back(PlainText(child, depth + 1));
  const std::string_view type = cmark_node_get_type_string(node);
  const std::string literal = TextOrEmpty(cmark_node_get_literal(node));
  if (type == "softbreak" || type == "linebreak") return "\n";
  if (type == "image") return {};
  if (type == "html_inline") return literal.starts_with("<br") ? " " : "";
  if (type == "html_block") return Without(literal, "<", ">");
  if (type == "link") return LinkText(Join(parts, ""), TextOrEmpty(cmark_node_get_url(node)));
  if (type == "list") return ListText(node, std::move(parts));
  if (type == "table") return TableText(parts);
  const bool in_lines =
      type == "item" || type == "block_quote" || type == "table_row" || type == "table_header";
  return literal + Join(parts, in_lines ? "\n" : "");
}

}  // namespace

std::vector<Block> BlocksOfMarkdown(std::string_view text) {
  static std::once_flag registered;
  std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  const std::string shown = Without(WithoutFrontMatter(text), "<!--", "-->");
  cmark_parser_feed(parser.get(), shown.data(), shown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);

  std::vector<Block> blocks;
  for (cmark_node* node : ChildrenOf(document.get())) {
    const std::string_view type = cmark_node_get_type_string(node);
    Block block{std::string(Trim(PlainText(node))), cmark_node_get_heading_level(node),
                type == "list" || type == "table"};
    if (!block.text.empty()) blocks.push_back(std::move(block));
  }
  return blocks;
}

}  // namespace mailcell::triage::knowledge
