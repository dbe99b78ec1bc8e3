#include "ingest/extract/office/office_text.h"

#include <utility>
#include <vector>

namespace mailcell::ingest::extract::office {
namespace {

bool IsWhiteFill(pugi::xml_node fill) {
  const pugi::xml_node colour = fill.find_child([](auto it) { return !LocalName(it).empty(); });
  const std::string_view value = AttributeNamed(colour, "val");
  return (IsWhiteColour(value) || value == "bg1") && ChildNamed(colour, "lumMod").empty();
}

void ApplyWordProperty(pugi::xml_node property, Look& look) {
  const std::string_view name = LocalName(property);
  const std::string_view value = AttributeNamed(property, "val");
  if (name == "vanish") look.vanished = value.empty() || IsTrue(value);
  if (name == "color") look.white = IsWhiteColour(value);
  if (name == "sz") look.tiny = !value.empty() && LeadingNumber(value) < 2 * kSmallestLegiblePoints;
  if (name == "highlight" && IsFillColour(value)) look.on_colour = true;
  if (name == "shd" && (IsFillColour(AttributeNamed(property, "fill")) || value == "solid")) {
    look.on_colour = true;
  }
}

// `properties` are those of a run, a paragraph, a cell or a table, in a document or a drawing.
void ApplyProperties(pugi::xml_node properties, const Styles& styles, Look& look) {
  for (const char* style : {"pStyle", "rStyle", "tblStyle"}) {
    const std::string_view name = ValueOf(properties, style);
    if (!name.empty()) look.Apply(styles.Find(name));
  }
  for (const pugi::xml_node property : properties) ApplyWordProperty(property, look);
  if (LocalName(properties) != "rPr") return;
  const double hundredths = LeadingNumber(AttributeNamed(properties, "sz"));
  if (hundredths > 0) look.tiny = hundredths < 100 * kSmallestLegiblePoints;
  const pugi::xml_node fill = ChildNamed(properties, "solidFill");
  if (!fill.empty()) look.white = IsWhiteFill(fill);
  // An outline shows letters that have no colour of their own.
  if (!ChildNamed(ChildNamed(properties, "ln"), "solidFill").empty()) {
    look.on_colour = true;
  } else if (!ChildNamed(properties, "noFill").empty()) {
    look.vanished = true;
  }
}

bool IsProperties(std::string_view name) {
  return name == "rPr" || name == "pPr" || name == "tcPr" || name == "tblPr";
}

class TextWalker {
 public:
  TextWalker(const Document& document, const Styles& styles)
      : document_(document), styles_(styles) {}

  OfficeText Read(pugi::xml_node root, const Look& look) {
    Walk(root, {.look = look}, 0);
    while (!fields_.empty()) EndField();
    return std::move(text_);
  }

 private:
  struct Context {
    Look look;
    bool removed = false;  // No style brings it back.
    bool repeated = false;
  };

  struct Field {
    std::string instruction;
    bool in_result = false;
  };

  void Walk(pugi::xml_node node, Context context, int depth) {
    const std::string_view name = LocalName(node);
    // rPh is a reading aid, and a chart's numbers are only drawn.
    if (IsProperties(name) || name == "rPh" || name == "numCache" || name == "numLit") return;
    if (name == "fld" && AttributeNamed(node, "type") == "slidenum") return;
    if (IsTooDeep(depth, document_.entry)) return;
    Enter(node, name, context);
    const bool holds_text = name == "t" || name == "delText" || name == "text" || name == "v";
    const std::size_t start = text_.visible.size();
    const std::size_t hidden_start = text_.hidden.size();
    for (const pugi::xml_node child : node) {
      if (child.type() == pugi::node_element) {
        // A fallback says the same as the choice before it, if that said anything.
        Context inner = context;
        const bool said = text_.visible.size() > start || text_.hidden.size() > hidden_start;
        if (said && LocalName(child) == "Fallback") inner.repeated = true;
        Walk(child, inner, depth + 1);
      } else if (holds_text) {
        Add(child.value(), context);
      } else if (name == "instrText" || name == "delInstrText") {
        AddInstruction(child.value());
      }
    }
    if (context.repeated) return;
    if (name == "tc") text_.EndCell(start);
    if (name == "p" || name == "tr" || name == "text" || name == "v") text_.EndLine();
  }

  void Enter(pugi::xml_node node, std::string_view name, Context& context) {
    if (name == "r" || name == "p" || name == "tc" || name == "tbl" || name == "fld") {
      for (const pugi::xml_node child : node) {
        if (IsProperties(LocalName(child))) ApplyProperties(child, styles_, context.look);
      }
    } else if (name == "del" || name == "moveFrom" || name == "annotation") {
      context.removed = context.removed || name != "annotation" ||
                        AttributeNamed(node, "type") != "Word.Insertion";
    } else if (name == "tab" || name == "ptab") {
      Add("\t", context);
    } else if (name == "br" || name == "cr") {
      Add("\n", context);
    } else if (name == "noBreakHyphen") {
      Add("-", context);
    } else if (name == "fldSimple") {
      document_.InspectField(AttributeNamed(node, "instr"));
    } else if (name == "fldChar") {
      MarkField(AttributeNamed(node, "fldCharType"));
    } else if (!context.repeated) {
      EnterShape(node, name, context);
    }
  }

  void EnterShape(pugi::xml_node node, std::string_view name, Context& context) {
    if (name == "txbxContent") {
      context.look = {.on_colour = true};
      text_.EndLine();
    } else if (name == "textpath") {
      Add(AttributeNamed(node, "string"), context);
      text_.EndLine();
    } else if (name == "docPr" || name == "cNvPr" || name == "shape") {
      for (const char* alt : {"title", "descr", "alt"}) AddAltText(AttributeNamed(node, alt));
    } else if (name == "sp" || name == "grpSp" || name == "anchor" || name == "graphicFrame") {
      const pugi::xml_node identity =
          name == "anchor" ? ChildNamed(node, "docPr") : ChildNamed(FirstElement(node), "cNvPr");
      context.removed = context.removed || IsTrue(AttributeNamed(identity, "hidden"));
    }
  }

  static pugi::xml_node FirstElement(pugi::xml_node node) {
    return node.find_child([](pugi::xml_node it) { return it.type() == pugi::node_element; });
  }

  // A picture's frame and the picture itself often have the same.
  void AddAltText(std::string_view alt) {
    if (!alt.empty() && std::exchange(last_alt_, alt) != alt) text_.AddNote(alt);
  }

  void Add(std::string_view text, const Context& context) {
    if (!fields_.empty() && !fields_.back().in_result) fields_.back().instruction += text;
    if (!context.repeated) text_.Add(text, context.removed || context.look.IsHidden());
  }

  void AddInstruction(std::string_view text) {
    if (fields_.empty()) fields_.emplace_back();
    // The result of a field within another is part of the outer one's instruction.
    const bool outer = fields_.back().in_result && fields_.size() > 1;
    fields_[fields_.size() - (outer ? 2 : 1)].instruction += text;
  }

  void MarkField(std::string_view mark) {
    if (mark == "begin") fields_.emplace_back();
    if (fields_.empty()) return;
    if (mark == "separate") fields_.back().in_result = true;
    if (mark == "end") EndField();
  }

  void EndField() {
    document_.InspectField(fields_.back().instruction);
    fields_.pop_back();
  }

  const Document& document_;
  const Styles& styles_;
  OfficeText text_;
  std::vector<Field> fields_;
  std::string_view last_alt_;
};

}  // namespace

void Look::Apply(const Look& inner) {
  if (inner.vanished) vanished = inner.vanished;
  if (inner.white) white = inner.white;
  if (inner.tiny) tiny = inner.tiny;
  on_colour = on_colour || inner.on_colour;
}

bool Look::IsHidden() const {
  return vanished.value_or(false) || tiny.value_or(false) || (white.value_or(false) && !on_colour);
}

void Styles::Add(std::string name, std::string parent, const Look& look) {
  if (!name.empty()) styles_.insert_or_assign(std::move(name), std::pair(std::move(parent), look));
}

Look Styles::Find(std::string_view name) const {
  constexpr int kMaxAncestors = 16;
  Look look;
  for (int count = 0; count < kMaxAncestors; ++count) {
    const auto style = styles_.find(name);
    if (style == styles_.end()) break;
    Look outer = style->second.second;
    outer.Apply(look);
    look = outer;
    name = style->second.first;
  }
  return look;
}

Styles WordStyles(pugi::xml_node styles) {
  Styles found;
  for (const pugi::xml_node style : styles) {
    Look look;
    for (const pugi::xml_node property : ChildNamed(style, "rPr"))
      ApplyWordProperty(property, look);
    // A table's style shades some of its rows, and gives those white text.
    const auto shades = [](pugi::xml_node it) {
      return LocalName(it) == "shd" && IsFillColour(AttributeNamed(it, "fill"));
    };
    look.on_colour = look.on_colour || !style.find_node(shades).empty();
    found.Add(std::string(AttributeNamed(style, "styleId")), std::string(ValueOf(style, "basedOn")),
              look);
  }
  return found;
}

bool HasBackdrop(pugi::xml_node root) {
  const auto paints = [](pugi::xml_node node) {
    const std::string_view name = LocalName(node);
    if (name == "solidFill") {
      const std::string_view owner = LocalName(node.parent());
      return (owner == "spPr" || owner == "bgPr" || owner == "tcPr") && !IsWhiteFill(node);
    }
    if (name == "bgRef") return !IsWhiteFill(node);
    if (name == "fillRef") return AttributeNamed(node, "idx") != "0";
    if (name == "clrMap" || name == "overrideClrMapping") {
      return AttributeNamed(node, "bg1").starts_with("dk");
    }
    return name == "blipFill" || name == "gradFill" || name == "tableStyleId";
  };
  return !root.find_node(paints).empty();
}

OfficeText TextOf(pugi::xml_node root, const Document& document, const Styles& styles,
                  const Look& look) {
  return TextWalker(document, styles).Read(root, look);
}

}  // namespace mailcell::ingest::extract::office
