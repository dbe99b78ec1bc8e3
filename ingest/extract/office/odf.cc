#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"
#include "ingest/extract/office/office_text.h"
#include "ingest/extract/office/readers.h"

namespace mailcell::ingest::extract::office {
namespace {

constexpr std::string_view kTypePrefix = "application/vnd.oasis.opendocument.";

// clang-format off
constexpr auto kAsides = std::to_array<std::string_view>({
    "annotation", "tracked-changes", "notes", "hidden-paragraph"});
constexpr auto kOdfMetadata = std::to_array<std::string_view>({
    "title", "subject", "description", "keyword", "creator", "initial-creator", "user-defined"});
// With an address, each of these loads what is there.
constexpr auto kLoaders = std::to_array<std::string_view>({
    "section-source", "table-source", "cell-range-source", "object", "object-ole", "image",
    "floating-frame", "plugin", "applet", "auto-reload", "background-image", "fill-image",
    "connection-resource"});
// clang-format on

void SetType(std::string_view claimed, Attachment& entry) {
  const bool known =
      claimed.starts_with(kTypePrefix) || claimed.starts_with("application/vnd.sun.xml.");
  entry.type = known ? std::string(Trim(claimed)) : fmt::format("{}text", kTypePrefix);
}

std::size_t CountOf(pugi::xml_node node, std::string_view attribute) {
  constexpr std::int64_t kMaxRepeats = 1 << 20;
  const std::int64_t count = ParseInteger(AttributeNamed(node, attribute)).value_or(1);
  return static_cast<std::size_t>(std::clamp<std::int64_t>(count, 1, kMaxRepeats));
}

bool IsCollapsed(pugi::xml_node node) {
  const std::string_view visibility = AttributeNamed(node, "visibility");
  return visibility == "collapse" || visibility == "filter" || visibility == "hidden";
}

Look LookOf(pugi::xml_node style) {
  Look look;
  for (const pugi::xml_node properties : style) {
    const std::string_view display = AttributeNamed(properties, "display");
    const std::string_view colour = AttributeNamed(properties, "color");
    const std::string_view size = AttributeNamed(properties, "font-size");
    if (display == "none" || display == "false" || IsCollapsed(properties)) look.vanished = true;
    if (!colour.empty()) look.white = IsWhiteColour(colour);
    if (size.ends_with("pt")) look.tiny = LeadingNumber(size) < kSmallestLegiblePoints;
    if (IsFillColour(AttributeNamed(properties, "background-color")) ||
        IsFillColour(AttributeNamed(properties, "fill"))) {
      look.on_colour = true;
    }
  }
  return look;
}

class OdfReader {
 public:
  explicit OdfReader(OfficePackage& package) : package_(package), document_(package.document()) {}

  void Read(pugi::xml_node root) {
    Walk(root, {}, 0);
    text_.MoveTo(document_.entry);
    // In their place they would break a sentence.
    while (!footnotes_.empty()) {
      for (const auto& [note, context] : std::exchange(footnotes_, {})) Walk(note, context, 0);
    }
    text_.MoveTo(document_.entry);
  }

 private:
  struct Context {
    Look look;
    bool aside = false;
    bool in_paragraph = false;

    bool IsHidden() const { return aside || look.IsHidden(); }
  };

  struct Column {
    std::string_view style;
    bool hidden = false;
  };

  struct Table {
    std::string_view row_style;
    std::map<std::size_t, Column> columns;  // By the index after the last that it covers.
    std::size_t next_cell = 0;
  };

  void Walk(pugi::xml_node node, Context context, int depth) {
    const std::string_view name = LocalName(node);
    if (IsTooDeep(depth, document_.entry)) return;
    Inspect(node, name);
    if (TakeWhole(node, name)) return;
    if (name == "note-body" && depth > 0) {
      footnotes_.emplace_back(node, context);
      return;
    }
    EnterTable(node, name, context);
    Enter(node, name, context);
    const std::size_t start = text_.visible.size();
    for (const pugi::xml_node child : node) {
      if (child.type() == pugi::node_element) {
        Walk(child, context, depth + 1);
      } else if (context.in_paragraph) {
        AddWords(child.value(), context);
      }
    }
    if (name == "table-cell" || name == "covered-table-cell") {
      EndCell(node, start);
    } else if (name == "table-row") {
      text_.EndLine();
      Repeat(start, CountOf(node, "number-rows-repeated"));
    } else if (name == "p" || name == "h") {
      text_.EndLineIn(context.aside);
    } else if (name == "table") {
      tables_.pop_back();
    }
  }

  // True if nothing within `node` is text of the page.
  bool TakeWhole(pugi::xml_node node, std::string_view name) {
    if (name == "style") {
      styles_.Add(std::string(AttributeNamed(node, "name")),
                  std::string(AttributeNamed(node, "parent-style-name")), LookOf(node));
    } else if (name == "page-layout") {
      coloured_pages_ = coloured_pages_ || LookOf(node).on_colour;
    } else if (name == "binary-data") {
      package_.AddEncoded(fmt::format("object {}", package_.parts().size() + 1),
                          node.child_value());
      return true;
    } else if (name == "hidden-text") {
      text_.AddNote(AttributeNamed(node, "string-value"));
    } else if (name == "desc" || (IsIn(kOdfMetadata, name) && IsDescribed(node.parent()))) {
      text_.AddNote(node.child_value());
      return true;
    }
    // A master's placeholders hold only prompts for the author.
    return name == "frame" && !AttributeNamed(node, "class").empty() && IsMaster(node.parent());
  }

  static bool IsMaster(pugi::xml_node node) {
    return LocalName(node).ends_with("master") || LocalName(node) == "master-page" ||
           LocalName(node.parent()) == "master-page";
  }

  static bool IsDescribed(pugi::xml_node node) {
    return LocalName(node) == "meta" || std::string_view(node.name()).starts_with("draw:");
  }

  // A cell is hidden with its column, and takes a style from there or from its row.
  void EnterTable(pugi::xml_node node, std::string_view name, Context& context) {
    if (name == "table") tables_.emplace_back();
    if (tables_.empty()) return;
    Table& table = tables_.back();
    if (name == "table-column") {
      const std::size_t first = table.columns.empty() ? 0 : table.columns.rbegin()->first;
      table.columns[first + CountOf(node, "number-columns-repeated")] = ColumnOf(node);
    } else if (name == "table-row") {
      table.next_cell = 0;
      table.row_style = AttributeNamed(node, "default-cell-style-name");
    } else if (name == "table-cell" || name == "covered-table-cell") {
      const auto found = table.columns.upper_bound(table.next_cell);
      const Column column = found == table.columns.end() ? Column() : found->second;
      table.next_cell += CountOf(node, "number-columns-repeated");
      context.aside = context.aside || column.hidden;
      if (AttributeNamed(node, "style-name").empty()) {
        context.look.Apply(styles_.Find(table.row_style.empty() ? column.style : table.row_style));
      }
    }
  }

  static Column ColumnOf(pugi::xml_node node) {
    return {AttributeNamed(node, "default-cell-style-name"), IsCollapsed(node)};
  }

  void Enter(pugi::xml_node node, std::string_view name, Context& context) {
    const std::string_view style = AttributeNamed(node, "style-name");
    if (!style.empty() && name != "table-column") context.look.Apply(styles_.Find(style));
    const std::string_view display = AttributeNamed(node, "display");
    context.aside = context.aside || IsIn(kAsides, name) || IsCollapsed(node) ||
                    display == "none" || (display == "false" && name != "p");
    // A sheet's margins show only in print, and are mostly the program's own defaults.
    if (name == "master-styles" && Contains(document_.entry.type, "spreadsheet"))
      context.aside = true;
    if (name == "p" || name == "h") {
      if (context.aside) text_.EndLineIn(true);
      context.in_paragraph = true;
      context.look.on_colour = context.look.on_colour || coloured_pages_;
      if (!context.IsHidden() && !text_.visible.ends_with('\t')) text_.EndLine();
    } else if (name == "page" || std::string_view(node.name()).starts_with("draw:")) {
      context.look.on_colour = true;
      context.in_paragraph = name == "a" && context.in_paragraph;
    } else if (name == "annotation" || name == "note-body") {
      context.in_paragraph = false;
    } else if (name == "s" || name == "tab" || name == "line-break") {
      constexpr std::size_t kMaxSpaces = 32;
      const char blank = name == "s" ? ' ' : '\t';
      text_.Add(std::string(std::min(CountOf(node, "c"), kMaxSpaces),
                            name == "line-break" ? '\n' : blank),
                context.IsHidden());
    } else if (name == "table" && LocalName(node.parent()) == "spreadsheet") {
      text_.MoveTo(document_.entry);
      text_.Add(AttributeNamed(node, "name"), context.IsHidden());
      text_.EndLine();
    }
  }

  // White space collapses, since the format has elements for any more.
  void AddWords(std::string_view words, const Context& context) {
    std::string text;
    for (const char c : words) {
      if (!IsSpace(c) || !text.ends_with(' ')) text += IsSpace(c) ? ' ' : c;
    }
    text_.Add(text, context.IsHidden());
  }

  void EndCell(pugi::xml_node cell, std::size_t start) {
    constexpr std::size_t kWidestGap = 32;
    const bool empty = text_.visible.size() <= start;
    const std::size_t count = CountOf(cell, "number-columns-repeated");
    text_.EndCell(start);
    Repeat(start, empty ? std::min(count, kWidestGap) : count);
  }

  // Makes `count` in all of what was added since `start`.
  void Repeat(std::size_t start, std::size_t count) {
    if (count == 1 || start >= text_.visible.size()) return;
    const std::string piece = text_.visible.substr(start);
    for (; count > 1; --count) {
      if (document_.entry.text.size() + text_.visible.size() > document_.extraction.text_left()) {
        MarkUnread(document_.entry, ReadStatus::kLimit, document_.extraction.TooMuchText());
        return;
      }
      text_.visible += piece;
    }
  }

  void Inspect(pugi::xml_node node, std::string_view name) {
    const std::string_view address = AttributeNamed(node, "href");
    const bool runs_script =
        (name == "event-listener" && !AttributeNamed(node, "macro-name").empty()) ||
        StartsWithIgnoreCase(address, "vnd.sun.star.script:") ||
        StartsWithIgnoreCase(address, "macro:");
    if (runs_script || name == "source-code" ||
        (name == "script" && !Trim(node.child_value()).empty())) {
      document_.Report(FindingCode::kMacro, "it has a script");
    } else if (name == "dde-source" || name == "dde-connection-decl") {
      document_.Report(FindingCode::kDde, fmt::format("a link starts a program: {} {}",
                                                      AttributeNamed(node, "dde-application"),
                                                      AttributeNamed(node, "dde-topic")));
    } else if (name == "a") {
      document_.AddHyperlink(address);
    } else if (name == "table-cell") {
      document_.InspectFormula(AttributeNamed(node, "formula"));
    } else if (!address.empty() && IsIn(kLoaders, name)) {
      document_.AddReference("content", address);
    }
  }

  OfficePackage& package_;
  const Document& document_;
  Styles styles_;
  OfficeText text_;
  std::vector<Table> tables_;
  std::vector<std::pair<pugi::xml_node, Context>> footnotes_;
  bool coloured_pages_ = false;
};

bool IsScript(std::string_view key, const OfficePackage::Part& part) {
  // Programs leave empty libraries behind, which are only lists.
  const bool in_folder = key.starts_with("scripts/") || key.starts_with("basic/");
  return part.root == "module" || (in_folder && part.root != "libraries" && part.root != "library");
}

}  // namespace

void ReadOdf(OfficePackage& package) {
  const Document& document = package.document();
  const OfficePackage::Part* type = package.Find("mimetype");
  SetType(type == nullptr ? std::string_view() : type->bytes, document.entry);
  if (!DescendantNamed(package.Take("meta-inf/manifest.xml").root(), "encryption-data").empty()) {
    MarkUnread(document.entry, ReadStatus::kEncrypted, "it needs a password");
    return;
  }
  OdfReader reader(package);
  reader.Read(package.Take("styles.xml").document_element());
  const std::string margins = std::exchange(document.entry.text, {});
  reader.Read(package.Take("content.xml").document_element());
  AppendParagraph(document.entry.text, margins);
  // Charts and other documents within it have folders of their own.
  for (const auto& [key, part] : package.parts()) {
    if (IsScript(key, part)) {
      document.Report(FindingCode::kMacro, fmt::format("it has the script {}", part.name));
      package.Dismiss(key);
    } else if (part.root == "document-content" || part.root == "document-meta" ||
               part.root == "document-styles") {
      OdfReader(package).Read(package.Take(key).document_element());
    }
  }
  package.Finish();
}

void ReadFlatOdf(pugi::xml_node root, OfficePackage& package) {
  SetType(AttributeNamed(root, "mimetype"), package.document().entry);
  package.document().entry.type += "-flat-xml";
  OdfReader(package).Read(root);
  package.Finish();
}

}  // namespace mailcell::ingest::extract::office
