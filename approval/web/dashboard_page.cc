#include <algorithm>
#include <array>

#include "approval/web/pages.h"

namespace mailcell::approval::web {
namespace {

constexpr std::array<std::int64_t, 3> kPeriods{7, 30, 90};
constexpr std::size_t kCategoriesShown = 15;

Html Tile(std::string_view label, std::string_view figure, std::string_view remark) {
  return El("section.card.tile", {El("h2", {label}), El("b", {figure}), El("p.muted", {remark})});
}

std::string EditRate(const ReplyCounts& replies) {
  if (replies.drafted == 0) return "–";
  return fmt::format("{} %", (100 * replies.edited + replies.drafted / 2) / replies.drafted);
}

std::string Percentile(const std::vector<Duration>& sorted, std::size_t percent) {
  return sorted.empty() ? "–" : FormatAge(sorted.at((sorted.size() * percent + 99) / 100 - 1));
}

std::string DateOf(const Statistics::Day& day) { return FormatTimestamp(day.start).substr(0, 10); }

// Each day is ten units wide, and the busiest is a hundred high.
Html Chart(const std::vector<Statistics::Day>& days) {
  std::int64_t most = 1;
  for (const Statistics::Day& day : days) most = std::max({most, day.received, day.answered});
  const auto bar = [&](std::size_t x, std::int64_t count) {
    const std::int64_t height = (100 * count + most - 1) / most;
    return All({Attr("x", std::to_string(x)), Attr("y", std::to_string(100 - height)),
                Attr("width", "4"), Attr("height", std::to_string(height))});
  };
  Html bars;
  std::size_t x = 0;
  for (const Statistics::Day& day : days) {
    bars += El("g", {El("title", {fmt::format("{}: {} received, {} answered", DateOf(day),
                                              day.received, day.answered)}),
                     El("rect.received", {bar(x + 1, day.received)}),
                     El("rect.answered", {bar(x + 5, day.answered)})});
    x += 10;
  }
  return All({El("p.legend", {El("span.received", {"Received"}), El("span.answered", {"Answered"}),
                              El("span.muted", {fmt::format("The tallest bar is {}.", most)})}),
              El("svg.chart",
                 {Attr("viewBox", fmt::format("0 0 {} 100", x)), Attr("role", "img"),
                  Attr("preserveAspectRatio", "none"), Attr("aria-label", "Mail by day"), bars}),
              El("p.axis.muted", {El("span", {DateOf(days.front())}), El("span", {"today"})})});
}

Html CategoryTable(std::vector<Statistics::Category> categories) {
  categories.resize(std::min(categories.size(), kCategoriesShown));
  Html rows;
  for (const Statistics::Category& one : categories) {
    rows +=
        El("tr", {El("td", {one.name.empty() ? "(not triaged)" : one.name}),
                  El("td", {std::to_string(one.received)}),
                  El("td", {std::to_string(one.replies.sent)}), El("td", {EditRate(one.replies)})});
  }
  return If(!rows.empty(),
            El("table.figures", {El("tr", {El("th", {"Category"}), El("th", {"Received"}),
                                           El("th", {"Answered"}), El("th", {"Edited"})}),
                                 rows}));
}

}  // namespace

Result<Response> DashboardPage(const RequestContext& context) {
  const std::int64_t asked = context.query.Number("days", 0);
  const std::int64_t days = std::ranges::count(kPeriods, asked) > 0 ? asked : kPeriods[1];
  ASSIGN_OR_RETURN(const Statistics all,
                   context.desk->ReadStatistics(*context.actor, context.Mailboxes(), days));
  std::int64_t received = 0;
  for (const Statistics::Day& day : all.days) received += day.received;
  Html periods;
  for (const std::int64_t period : kPeriods) {
    periods +=
        Option(std::to_string(period), fmt::format("Last {} days", period), std::to_string(days));
  }
  const Html tiles = All(
      {Tile("Waiting now", std::to_string(all.waiting),
            all.waiting == 0 ? "The queue is empty"
                             : "The oldest for " + FormatAge(all.longest_waiting)),
       Tile("Received", std::to_string(received),
            fmt::format("{} answered from here", all.replies.sent)),
       Tile("Median wait for a reply", Percentile(all.waits, 50),
            all.waits.empty() ? "No reply yet" : "Nine in ten within " + Percentile(all.waits, 90)),
       Tile("Edit rate", EditRate(all.replies),
            fmt::format("{} of {} drafts were changed", all.replies.edited, all.replies.drafted))});
  return Page(context, "Dashboard",
              All({El("h1", {"Dashboard"}),
                   El("form.filters",
                      {Attr("action", "/dashboard"),
                       El("select", {Attr("name", "days"), Attr("aria-label", "Period"), periods}),
                       MailboxChooser(context), El("button", {"Show"})}),
                   El("div.tiles", {tiles}), Card("Volume", Chart(all.days), "by day, in UTC"),
                   Card("Categories", CategoryTable(all.categories))}));
}

}  // namespace mailcell::approval::web
