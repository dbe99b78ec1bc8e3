#include "app/mta/checks.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "app/mta/advice.h"
#include "app/mta/aliases.h"
#include "app/mta/socket_access.h"
#include "base/enum_names.h"
#include "base/files.h"
#include "base/text.h"

namespace mailcell::app::mta {
namespace {

// The milter may wait this long for a busy database without a word to the MTA.
constexpr Duration kLongestSilence = std::chrono::seconds(8);

}  // namespace

std::vector<doctor::Check> CheckMta(const Config& config, Duration longest_wait) {
  std::vector<doctor::Check> checks;
  std::optional<AliasTables> aliases;
  if (const std::optional<PostfixSettings> postfix = AskPostfix()) {
    checks = CheckPostfix(*postfix, config, longest_wait);
    aliases = ReadAliasTables(*postfix);
  } else if (const Result<std::string> cf = ReadFile(kSendmailCf); cf.ok()) {
    const SendmailSettings sendmail = ParseSendmailCf(*cf);
    checks = CheckSendmail(sendmail, config, longest_wait);
    aliases = ReadAliasTables(sendmail);
  } else if (Exists(kSendmailCf)) {
    checks.push_back({doctor::Health::kWarn, "mta", cf.error().message,
                      AdviceLine(fmt::format("chmod o+r {}", kSendmailCf))});
  } else {
    checks.push_back({doctor::Health::kWarn, "mta",
                      "there is no Postfix or Sendmail here to check; an MTA needs these lines:",
                      MtaAdvice(config.milter)});
  }
  checks.push_back(CheckExposure(config.milter));
  if (aliases) {
    std::ranges::move(CheckAliases(*aliases, config.milter.mailboxes), std::back_inserter(checks));
  }
  return checks;
}

doctor::Check JudgeOrder(std::string_view mta, const std::vector<std::string>& later,
                         std::string fix) {
  if (later.empty()) {
    return {doctor::Health::kOk, "mta", fmt::format("{} has mailcell as its last milter", mta)};
  }
  return {doctor::Health::kWarn, "mta",
          fmt::format("{} runs {} after mailcell, which therefore misses their results and queues "
                      "mail that they reject",
                      mta, Join(later, " and ")),
          std::move(fix)};
}

doctor::Check JudgeFallback(std::string_view mta, Fallback fallback, milter::WhenDown configured,
                            std::string fix) {
  constexpr std::array kEffects{"defers all mail", "delivers mail untriaged", "bounces all mail",
                                "puts all mail on hold"};
  const std::string effect = fmt::format("while mailcell is down, {} {}", mta,
                                         kEffects.at(static_cast<std::size_t>(fallback)));
  if (fallback == (configured == milter::WhenDown::kDefer ? Fallback::kDefer : Fallback::kAccept)) {
    return {doctor::Health::kOk, "mta", effect};
  }
  return {doctor::Health::kWarn, "mta",
          fmt::format(R"({}, but milter.when_down is "{}")", effect, Name(configured)),
          std::move(fix)};
}

doctor::Check JudgePatience(std::string_view mta, const MtaPatience& patience,
                            Duration longest_wait, std::string fix) {
  const auto too_short = [](Duration limit, Duration need) {
    return limit != Duration::zero() && limit <= need;
  };
  if (too_short(patience.in_total, longest_wait)) {
    return {doctor::Health::kFail, "mta",
            fmt::format("{} gives up on a message after {}, and mailcell may take {}", mta,
                        FormatDuration(patience.in_total), FormatDuration(longest_wait)),
            std::move(fix)};
  }
  if (const Duration silence = std::min(longest_wait, kLongestSilence);
      too_short(patience.for_answer, silence)) {
    return {doctor::Health::kWarn, "mta",
            fmt::format("{} waits {} for an answer, and mailcell may be silent for {}", mta,
                        FormatDuration(patience.for_answer), FormatDuration(silence)),
            std::move(fix)};
  }
  return {doctor::Health::kOk, "mta",
          fmt::format("{}'s time-outs allow for the {} that mailcell may take", mta,
                      FormatDuration(longest_wait))};
}

Duration ParseMtaDuration(std::string_view text) {
  constexpr std::string_view kUnits = "smhdw";
  constexpr std::array kSeconds{1, 60, 3600, 86400, 604800};
  constexpr std::size_t kMostDigits = 9;
  Duration sum{};
  while (!text.empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::size_t unit = digits < text.size() ? kUnits.find(text[digits]) : 0;
    if (digits == 0 || digits > kMostDigits || unit == std::string_view::npos) return {};
    sum +=
        std::chrono::seconds(ParseInteger(text.substr(0, digits)).value_or(0) * kSeconds.at(unit));
    text.remove_prefix(std::min(digits + 1, text.size()));
  }
  return sum;
}

doctor::Check JudgeSizeLimit(std::string_view mta, std::string_view limit, const Config& config,
                             std::string fix) {
  const auto theirs = static_cast<std::uint64_t>(ParseInteger(limit).value_or(0));
  const std::size_t ours = config.sandbox.limits.message_bytes;
  const std::string takes = fmt::format("{} takes mail of {}", mta,
                                        theirs == 0 ? "any size" : "up to " + FormatSize(theirs));
  if (theirs != 0 && theirs <= ours) {
    return {doctor::Health::kOk, "mta", takes + ", which a cell can read"};
  }
  return {doctor::Health::kWarn, "mta",
          fmt::format("{}, but no cell reads mail over {}", takes, FormatSize(ours)),
          AdviceLine("# Raise limits.message_size, or:") + std::move(fix)};
}

}  // namespace mailcell::app::mta
