// The entries that people have promoted from replies, and the form that makes one (G9).
#include <ranges>

#include "approval/web/pages.h"
#include "base/text.h"

namespace mailcell::approval::web {
namespace {

constexpr std::string_view kKnowledgePath = "/knowledge";

std::string PromotionPath(std::string_view id) { return MessagePath(id) + "/promote"; }

Html EntryCard(const RequestContext& context, const KnowledgeEntry& entry) {
  const Html removal =
      El("form", {Attr("method", "post"), Attr("action", kKnowledgePath),
                  Hidden("csrf", context.csrf), Hidden("entry", entry.id),
                  El("p.muted", {"Drafts that quote it are written again, or get a warning."}),
                  El("div.buttons", {El("button.danger", {"Remove this entry"})})});
  return El(
      "section.card.entry",
      {El("h2", {El("bdi", {entry.heading}),
                 El("small", {fmt::format("entry {} of {}", ShortId(entry.id), entry.mailbox)})}),
       Prose(entry.text),
       El("p.muted", {"Promoted by ", El("bdi", {entry.promoted_by}), " on ",
                      Time(entry.promoted_at), ", from ",
                      El("a", {Attr("href", MessagePath(entry.message_id)),
                               "message " + ShortId(entry.message_id)})}),
       El("details", {El("summary", {"Remove"}), removal})});
}

Html KnowledgeReceipt(const Form& query) {
  if (query.Has("added")) return Banner(Tone::kGood, "Added. It counts from the next message on.");
  return If(query.Has("drafts"),
            Banner(Tone::kGood, fmt::format("Removed. Drafts withdrawn or marked: {}.",
                                            query.Number("drafts", 0))));
}

Response PromotionForm(const RequestContext& context, const std::string& id,
                       const std::string& text, const FormResult& result) {
  const Html heading = El("input", {Attr("name", "heading"), Attr("required"), Attr("dir", "auto"),
                                    Attr("value", context.form.Text("heading"))});
  // A parser drops one line break after the tag.
  const Html editor = El("textarea", {Attr("name", "body"), Attr("required"), Attr("dir", "auto"),
                                      Attr("rows", "14"), '\n' + text});
  return Page(
      context, "Promote a reply",
      All({result.banner, El("div.title", {El("h1", {"Promote a reply into the knowledge"})}),
           El("form.card",
              {Attr("method", "post"), Attr("action", PromotionPath(id)),
               Attr("autocomplete", "off"), Hidden("csrf", context.csrf),
               Banner(Tone::kCaution,
                      "Any customer may get this. Take out the greeting, the signature and all "
                      "that is about one customer."),
               El("label", {"The question that it answers, in a customer’s words", heading}),
               El("label", {"The answer", editor}),
               El("div.buttons", {El("button.primary", {"Add to the knowledge"}),
                                  El("a.button", {Attr("href", MessagePath(id)), "Cancel"})})})}),
      result.status);
}

}  // namespace

Html PromotionLink(std::string_view id) {
  return El("div.buttons",
            {El("a.button.promote", {Attr("href", PromotionPath(id)), "Edit into the knowledge"})});
}

Result<Response> KnowledgePage(const RequestContext& context) {
  ASSIGN_OR_RETURN(const std::vector<KnowledgeEntry> entries,
                   context.desk->Knowledge(*context.actor, context.Mailboxes()));
  Html cards;
  for (const KnowledgeEntry& entry : std::views::reverse(entries))
    cards += EntryCard(context, entry);
  if (entries.empty())
    cards = El("p.empty", {"No reply has been promoted. A sent reply has a button for that."});
  return Page(
      context, "Knowledge",
      All({KnowledgeReceipt(context.query),
           El("div.title", {El("h1", {"Knowledge", El("small", {"promoted from replies"})})}),
           cards}));
}

Result<Response> RemoveKnowledge(const RequestContext& context) {
  ASSIGN_OR_RETURN(const RemovedKnowledge removed,
                   context.desk->RemoveKnowledge(*context.actor, context.form.Text("entry")));
  return Redirect(Form().With("drafts", std::to_string(removed.drafts)).Url(kKnowledgePath));
}

Result<Response> PromotionPage(const RequestContext& context, const std::string& id) {
  ASSIGN_OR_RETURN(const std::string reply, context.desk->ReplyToPromote(*context.actor, id));
  return PromotionForm(context, id, reply, {});
}

Result<Response> Promote(const RequestContext& context, const std::string& id) {
  const std::string text = WithoutSpelling(WithUnixLineEnds(context.form.Text("body")));
  const Result<KnowledgeEntry> entry = context.desk->Promote(
      *context.actor, id, WithoutSpelling(context.form.Text("heading")), text);
  if (entry.ok()) return Redirect(Form().With("added", entry->id).Url(kKnowledgePath));
  return PromotionForm(context, id, text,
                       {StatusFor(entry.error()), Banner(Tone::kBad, Explain(entry.error()))});
}

}  // namespace mailcell::approval::web
