// `doctor`'s checks of the machine's Postfix or Sendmail, and the judgements that they share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/config/config.h"
#include "app/doctor/check.h"
#include "app/mta/postfix.h"
#include "app/mta/sendmail.h"

namespace mailcell::app::mta {

// `longest_wait` is the most that the milter may take at the end of a message.
// `config.milter.socket` must be set.
std::vector<doctor::Check> CheckMta(const Config& config, Duration longest_wait);

std::vector<doctor::Check> CheckPostfix(const PostfixSettings& postfix, const Config& config,
                                        Duration longest_wait);
std::vector<doctor::Check> CheckSendmail(const SendmailSettings& sendmail, const Config& config,
                                         Duration longest_wait);

// Empty if no filter has our socket.
std::string OurFilterName(const SendmailSettings& sendmail, const milter::MilterSocket& socket);

// Each of these keeps `fix` only if it is needed.

// `later` are the milters that follow us.
doctor::Check JudgeOrder(std::string_view mta, const std::vector<std::string>& later,
                         std::string fix);

// What the MTA does with mail when it cannot reach us.
enum class Fallback { kDefer, kAccept, kReject, kHold };
doctor::Check JudgeFallback(std::string_view mta, Fallback fallback, milter::WhenDown configured,
                            std::string fix);

// Zero is no limit. A progress report starts the wait for an answer anew, but not the total.
struct MtaPatience {
  Duration for_answer;
  Duration in_total;
};
doctor::Check JudgePatience(std::string_view mta, const MtaPatience& patience,
                            Duration longest_wait, std::string fix);
// Such as "300", "30s" or "1m30s". Zero if it is none.
Duration ParseMtaDuration(std::string_view text);

// `limit` is the MTA's, in bytes. Zero or none is no limit.
doctor::Check JudgeSizeLimit(std::string_view mta, std::string_view limit, const Config& config,
                             std::string fix);

}  // namespace mailcell::app::mta
