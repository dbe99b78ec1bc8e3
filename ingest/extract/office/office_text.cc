#include "ingest/extract/office/office_text.h"

#include "ingest/extract/office/office_package.h"

namespace mailcell {
namespace {

constexpr int kMaxDepth = 256;

bool IsHiddenRun(pugi::xml_node run) {
  const pugi::xml_node vanish = ChildNamed(ChildNamed(run, "rPr"), "vanish");
  const std::string_view value = AttributeNamed(vanish, "val");
  return !vanish.empty() && value != "0" && value != "false" && value != "off";
}

// Properties hold tab stops, a fallback repeats its alternative, and rPh is a reading aid.
bool IsSkipped(std::string_view name) {
  return name == "pPr" || name == "rPr" || name == "Fallback" || name == "rPh";
}

void EndWith(std::string& text, char separator) {
  if (text.empty()) return;
  const bool replaces = text.back() == '\n' || (text.back() == '\t' && separator == '\n');
  if (replaces) text.pop_back();
  text += separator;
}

void Walk(pugi::xml_node node, bool hidden, int depth, OfficeText& out) {
  const std::string_view name = LocalName(node);
  if (IsSkipped(name)) return;
  if (depth == kMaxDepth) {
    out.too_deep = true;
    return;
  }
  hidden = hidden || name == "del" || name == "moveFrom" || name == "instrText" ||
           (name == "r" && IsHiddenRun(node));
  std::string& text = hidden ? out.hidden : out.visible;
  const bool holds_text = name == "t" || name == "delText" || name == "instrText" || name == "text";
  if (name == "tab") text += '\t';
  if (name == "br" || name == "cr") text += '\n';
  if (name == "noBreakHyphen") text += '-';

  for (const pugi::xml_node child : node) {
    if (child.type() == pugi::node_element) {
      Walk(child, hidden, depth + 1, out);
    } else if (holds_text) {
      text += child.value();
    }
  }

  if (name == "tc") EndWith(out.visible, '\t');
  if (name == "p" || name == "tr" || name == "text") {
    EndWith(out.visible, '\n');
    EndWith(out.hidden, '\n');
  }
}

}  // namespace

OfficeText TextOf(pugi::xml_node root) {
  OfficeText text;
  Walk(root, /*hidden=*/false, 0, text);
  return text;
}

}  // namespace mailcell
