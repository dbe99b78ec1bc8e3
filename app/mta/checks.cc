#include "app/mta/checks.h"

#include <algorithm>
#include <iterator>

#include "app/mta/advice.h"
#include "app/mta/alias_tables.h"
#include "app/mta/common_checks.h"
#include "app/mta/socket_access.h"
#include "base/files.h"

namespace mailcell::app::mta {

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

}  // namespace mailcell::app::mta
