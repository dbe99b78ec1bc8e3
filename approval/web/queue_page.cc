#include <algorithm>
#include <array>
#include <set>

#include "approval/views/text_view.h"
#include "approval/web/pages.h"
#include "base/text.h"

namespace mailcell::approval::web {
namespace {

constexpr std::int64_t kPageSize = 50;
constexpr std::int64_t kMaxOffset = 100'000'000;
// Counting walks the whole queue, and nobody needs the exact size of a flood.
constexpr std::int64_t kMostCounted = 1000;
// How far colleagues may move a message in the queue before we lose our place.
constexpr std::int64_t kDrift = 20;

struct AgeChoice {
  const char* name;
  const char* label;
  Duration age;
  bool older;
};
constexpr std::array kAges{AgeChoice{"new", "Under a day", std::chrono::days(1), false},
                           AgeChoice{"1h", "Over an hour", std::chrono::hours(1), true},
                           AgeChoice{"1d", "Over a day", std::chrono::days(1), true},
                           AgeChoice{"7d", "Over a week", std::chrono::days(7), true}};

std::int64_t PositionIn(const Form& query, std::string_view name) {
  return std::clamp<std::int64_t>(query.Number(name, 0), 0, kMaxOffset);
}

QueueQuery QueryOf(const RequestContext& context) {
  QueueQuery query{.mailboxes = context.Mailboxes(),
                   .category = context.query.Text("category"),
                   .verdict = FromName<Verdict>(context.query.Text("verdict")),
                   .search = context.query.Text("q")};
  const std::string state = context.query.Text("state");
  if (const std::optional<MessageState> one = FromName<MessageState>(state)) {
    query.states = {*one};
    query.with_finished = IsFinished(*one);
  } else if (state == "all") {
    query.with_finished = true;
  } else if (state != "open") {
    query.states = {MessageState::kPending, MessageState::kFailed};
  }
  if (query.with_finished) query.order = QueueQuery::Order::kNewest;
  for (const AgeChoice& choice : kAges) {
    if (context.query.Text("age") != choice.name) continue;
    (choice.older ? query.older_than : query.newer_than) = choice.age;
  }
  return query;
}

Result<std::vector<QueueRow>> Slice(const RequestContext& context, QueueQuery query,
                                    std::int64_t offset, std::int64_t limit) {
  query.offset = offset;
  query.limit = limit;
  return context.desk->List(*context.actor, query);
}

Result<std::string> Total(const RequestContext& context, const QueueQuery& query) {
  ASSIGN_OR_RETURN(const std::vector<QueueRow> beyond, Slice(context, query, kMostCounted, 1));
  if (!beyond.empty()) return fmt::format("over {}", kMostCounted);
  ASSIGN_OR_RETURN(const std::int64_t count, context.desk->Count(*context.actor, query));
  return std::to_string(count);
}

std::string UrlAt(const Form& filter, const QueueRow& message, std::int64_t position) {
  return filter.With("at", position > 0 ? std::to_string(position) : "")
      .Url(MessagePath(message.id));
}

Html Filters(const RequestContext& context, const std::vector<QueueRow>& shown) {
  const Form& query = context.query;
  const std::string state = query.Text("state");
  Html states = All({Option("", "Waiting", state), Option("open", "All open", state),
                     Option("all", "Everything", state)});
  for (const char* name : NamesOf(MessageState())) states += Option(name, name, state);
  Html verdicts = Option("", "Any verdict", "-");
  for (const char* name : NamesOf(Verdict())) verdicts += Option(name, name, query.Text("verdict"));
  Html ages = Option("", "Any age", "-");
  for (const AgeChoice& age : kAges) ages += Option(age.name, age.label, query.Text("age"));

  std::set<std::string> names{query.Text("category")};
  for (const auto& [address, mailbox] : context.desk->settings().mailboxes) {
    if (!context.actor->MayUse(address)) continue;
    names.insert(mailbox.categories.begin(), mailbox.categories.end());
  }
  for (const QueueRow& message : shown)
    names.insert(message.triage ? message.triage->category : "");
  names.erase("");
  Html categories = Option("", "Any category", "-");
  for (const std::string& name : names) categories += Option(name, name, query.Text("category"));

  const auto select = [](const char* name, const Html& options) {
    return El("select", {Attr("name", name), Attr("aria-label", name), options});
  };
  return El("form.filters",
            {Attr("action", "/"),
             El("input", {Attr("type", "search"), Attr("name", "q"), Attr("value", query.Text("q")),
                          Attr("placeholder", "Search"), Attr("aria-label", "Search"),
                          Attr("data-key", "/")}),
             select("state", states), MailboxChooser(context), select("category", categories),
             select("verdict", verdicts), select("age", ages), El("button", {"Show"})});
}

Html Marks(const QueueRow& message) {
  const Origin origin = message.headers.origin;
  const bool urgent = message.triage && message.triage->urgency == Urgency::kHigh;
  const bool open = !IsFinished(message.state);
  Html marks = All({If(urgent && open, Badge(Tone::kBad, "urgent")),
                    If(message.state != MessageState::kPending, StateBadge(message)),
                    If(message.verdict != Verdict::kClean, VerdictBadge(message)),
                    If(!message.newer_id.empty() && open, Badge(Tone::kCaution, "wrote again"))});
  for (const Proposal& action : message.actions)
    marks += If(!action.abandoned(), Badge(Tone::kGood, "+ " + action.name()));
  marks += If(!message.alternatives.empty(),
              Badge(Tone::kPlain, fmt::format("{} alternatives", message.alternatives.size() + 1)));
  if (origin != Origin::kPerson && origin != Origin::kContactForm) {
    marks += Badge(Tone::kPlain, Name(origin));
  } else if (message.triage) {
    marks += Badge(Tone::kPlain, message.triage->category + (message.triage->unsure ? "?" : ""));
  }
  return marks;
}

Html RowOf(const QueueRow& message, const std::string& url) {
  const Html pick =
      El("input", {Attr("type", "checkbox"), Attr("name", "pick"),
                   Attr("value", fmt::format("{}:{}:{}:{}", message.id, message.revision,
                                             message.last_entry, message.newer_id)),
                   Attr("aria-label", "Select"), If(IsFinished(message.state), Attr("disabled"))});
  const std::string summary = message.triage ? message.triage->summary : "";
  return El(
      "li",
      {El("label", {pick}),
       El("a.row",
          {Attr("href", url), El("span.from", {views::SenderText(message)}),
           El("span.what",
              {El("b", {message.subject().empty() ? "(no subject)" : views::SubjectText(message)}),
               El("span", {message.problem.empty() ? summary : message.problem})}),
           El("span.marks", {Marks(message)}),
           El("span.age", {FormatAge(Now() - message.received_at)})})});
}

Html Pager(const Form& filter, std::int64_t offset, bool more) {
  const auto link = [&](std::int64_t to, const char* label) {
    return El(
        "a.button",
        {Attr("href", filter.With("offset", to > 0 ? std::to_string(to) : "").Url("/")), label});
  };
  return El("nav.pager", {If(offset > 0, link(offset - kPageSize, "Previous page")),
                          If(more, link(offset + kPageSize, "Next page"))});
}

Result<Response> Listing(const RequestContext& context, const Html& banners, unsigned status) {
  const QueueQuery query = QueryOf(context);
  const std::int64_t offset = PositionIn(context.query, "offset");
  ASSIGN_OR_RETURN(std::vector<QueueRow> messages, Slice(context, query, offset, kPageSize + 1));
  ASSIGN_OR_RETURN(const std::string total, Total(context, query));
  const bool more = std::ssize(messages) > kPageSize;
  if (more) messages.pop_back();

  const Form filter = context.Filter();
  Html rows;
  std::int64_t position = offset;
  for (const QueueRow& message : messages)
    rows += RowOf(message, UrlAt(filter, message, position++));
  const Html bulk = El(
      "div.bulk",
      {El("label", {El("input", {Attr("type", "checkbox"), Attr("id", "pick-all"), Attr("hidden"),
                                 Attr("aria-label", "Select all")})}),
       El("input", {Attr("name", "reason"), Attr("placeholder", "Reason"),
                    Attr("aria-label", "Reason"), Attr("maxlength", "500"), Attr("data-key", "r")}),
       El("button", {Attr("id", "close-picked"), "Close without a reply"})});
  const bool filtered = !filter.Url("").empty();
  const Html list =
      messages.empty()
          ? El("p.card.empty",
               {filtered || offset > 0 ? "Nothing matches." : "Nothing is waiting."})
          : El("form.card.queue", {Attr("method", "post"), Attr("action", filter.Url("/close")),
                                   Hidden("csrf", context.csrf), bulk, El("ol", {rows})});
  return Page(context, "Queue",
              All({banners, El("h1", {"Queue", El("small", {total})}), Filters(context, messages),
                   list, Pager(filter, offset, more)}),
              status);
}

// `pick` holds what the list showed of one message.
Status CloseOne(const RequestContext& context, std::string_view pick) {
  std::vector<std::string_view> parts = Split(pick, ':');
  parts.resize(4);
  const Seen seen{std::string(parts[0]), ParseInteger(parts[1]), std::string(parts[3]),
                  ParseInteger(parts[2])};
  if (!seen.revision) return Fail(Code::kMalformed, "the selection names no revision");
  const Result<QueueRow> closed =
      context.desk->Decide(*context.actor, seen, decision::Close{context.form.Text("reason")});
  if (closed.ok()) return {};
  ASSIGN_OR_RETURN(const Ticket message, context.desk->Get(*context.actor, seen.id));
  return closed.error().In(fmt::format(R"("{}" was not closed)", views::SubjectText(message)));
}

}  // namespace

Result<Response> QueuePage(const RequestContext& context) {
  return Listing(context, Receipt(context), 200);
}

Result<Response> CloseMany(const RequestContext& context) {
  const std::vector<Form::Field> picks = context.form.All("pick");
  if (picks.empty()) return Listing(context, Banner(Tone::kCaution, "Nothing is selected."), 400);
  Html problems;
  std::size_t closed = 0;
  for (const Form::Field& pick : picks) {
    const Status status = CloseOne(context, pick.value);
    closed += status.ok() ? 1 : 0;
    if (!status.ok()) problems += El("p", {Explain(status.error())});
  }
  if (problems.empty()) return Redirect(context.Filter().With("done", "close").Url("/"));
  const Html count = El("b", {fmt::format("Closed {} of {}.", closed, picks.size())});
  return Listing(context, Banner(Tone::kBad, All({count, problems})), 409);
}

Result<Response> OpenNeighbour(const RequestContext& context) {
  const QueueQuery query = QueryOf(context);
  const std::string from = context.query.Text("from");
  const bool back = context.query.Has("back");
  const std::int64_t at = PositionIn(context.query, "at");
  std::int64_t first = std::max<std::int64_t>(0, at - kDrift);
  ASSIGN_OR_RETURN(std::vector<QueueRow> near, Slice(context, query, first, 2 * kDrift + 1));
  // If it has left the queue, the next one has moved into its place.
  const auto found = std::ranges::find(near, from, &QueueRow::id);
  std::int64_t index = found == near.end() ? at - first : found - near.begin();
  index += back ? -1 : found == near.end() ? 0 : 1;
  if (!back && index >= std::ssize(near)) {
    first = index = 0;
    ASSIGN_OR_RETURN(near, Slice(context, query, 0, 1));
  }
  const Form onward = context.Filter()
                          .With("done", context.query.Text("done"))
                          .With("was", context.query.Has("done") ? from : "");
  const bool exists = index >= 0 && index < std::ssize(near);
  const QueueRow* next = exists ? &near[static_cast<std::size_t>(index)] : nullptr;
  if (next == nullptr || next->id == from) return Redirect(onward.Url("/"));
  return Redirect(UrlAt(onward, *next, first + index));
}

}  // namespace mailcell::approval::web
