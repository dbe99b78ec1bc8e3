#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "ingest/links/steps.h"

namespace mailcell::ingest::links {
namespace {

// A sign is a list of phrases with | between them. A phrase begins at the start of a word, and a
// space at its end makes it end with one.
struct Rule {
  std::string_view kind;
  std::string_view sign;
  std::string_view with;  // If there is one, this sign must show too.
};

constexpr Rule kUnsubscribe{
    "an unsubscribe link",
    "unsub|un subscri|optout|opt out|abmeld|abbestell|austragen|desabonn|désabonn|desinscri|"
    "désinscri|afmeld|uitschrijv|darse de baja|darte de baja|disiscri|descadastr"};
constexpr std::string_view kConfirms = "a confirmation link";
constexpr std::string_view kResets = "a password-reset link";
constexpr std::string_view kLogsIn = "a login link";
constexpr std::string_view kSecret = "<secret> ";

constexpr auto kUrlRules = std::to_array<Rule>({
    kUnsubscribe,
    {kResets,
     "reset|passwordreset|pwreset|recover|set password|setpassword|new password|oobcode|oob code"},
    {kConfirms,
     "confirm|verif|activate|activation|validate|optin |opt in |doubleoptin|subscribe|bestaetig|"
     "bestätig|aktivier"},
    {kLogsIn, "magic link|magiclink|passwordless|autologin|auto login|one time|onetime|otp "},
    {kLogsIn, "login|log in |logon|signin |sign in |auth |oauth|authenticate|authorize|sso |magic ",
     kSecret},
    {"a link that answers a request",
     "approve |accept |decline |reject |deny |cancel |delete |remove |revoke |invite|invitation|"
     "rsvp |vote |redeem "},
});

constexpr auto kLabelRules = std::to_array<Rule>({
    kUnsubscribe,
    {kResets, "reset|new |set |zurücksetz|réinitialis|restablec",
     "passwor|kennwort|mot de passe|contraseña"},
    {kConfirms, "confirm |verify |activate |validate |bestätigen |confirmer |confirmar ",
     "email|e mail|account |subscription |registration |identity |anmeldung "},
    {kLogsIn, "magic link|one time link|sign in |log in |login link"},
});

// In lower case, each between spaces. Splits camelCase too.
std::string WordsOf(std::string_view text) {
  std::string words = " ";
  bool after_lower = false;
  for (const char c : text) {
    const bool in_word = IsAlpha(c) || static_cast<unsigned char>(c) > '~';
    const bool upper = c != ToLower(c);
    if ((!in_word || (upper && after_lower)) && !words.ends_with(' ')) words += ' ';
    if (in_word) words += ToLower(c);
    after_lower = in_word && !upper;
  }
  return words + ' ';
}

std::string_view KindBy(std::span<const Rule> rules, std::string_view words) {
  const auto shows = [&](std::string_view sign) {
    return std::ranges::any_of(Split(sign, '|'), [&](std::string_view phrase) {
      return Contains(words, ' ' + std::string(phrase));
    });
  };
  for (const Rule& rule : rules) {
    if (shows(rule.sign) && (rule.with.empty() || shows(rule.with))) return rule.kind;
  }
  return {};
}

bool HoldsSecret(std::string_view target) {
  constexpr std::size_t kShortestSecret = 16;
  std::size_t run = 0;
  for (const char c : target) {
    run = IsAlnum(c) || c == '-' || c == '_' ? run + 1 : 0;
    if (run == kShortestSecret) return true;
  }
  const std::string words = WordsOf(target);
  return Contains(words, " token ") || Contains(words, " code ") || Contains(words, " key ");
}

// Such a name says what the file is about, and not what the request does.
bool NamesFile(std::string_view segment) {
  constexpr std::array kExtensions{".pdf",  ".zip",  ".rar",  ".7z",   ".iso",
                                   ".exe",  ".doc",  ".docx", ".docm", ".xls",
                                   ".xlsx", ".xlsm", ".csv",  ".jpg",  ".png"};
  const std::string name = ToLower(segment);
  return std::ranges::any_of(kExtensions, [&](const char* end) { return name.ends_with(end); });
}

}  // namespace

std::string_view OneTimeKindOf(const WebUrl& url) {
  const std::string_view target = url.target;
  std::string_view path = target.substr(0, target.find('?'));
  const std::string_view query = target.substr(path.size());
  if (NamesFile(path)) path = path.substr(0, path.rfind('/'));
  std::string telling(path);
  for (const std::string_view parameter : Split(query, '&')) {
    // These name the mail that the link is in.
    if (!parameter.starts_with("utm_") && !parameter.starts_with("?utm_")) {
      telling.append("&").append(parameter);
    }
  }
  // A wrapper's link holds another, encoded once more.
  telling = mail::DecodeHexEscapes(mail::DecodeHexEscapes(telling, '%'), '%');
  std::string words = WordsOf(telling);
  for (const std::string_view thing :
       {"order", "booking", "shipping", "shipment", "delivery", "payment"}) {
    words = ReplaceAll(words, std::string(thing).append(" confirmation"), thing);
  }
  if (std::ranges::count(url.host, '.') > 1)
    words += WordsOf(url.host.substr(0, url.host.find('.')));
  if (HoldsSecret(telling)) words += kSecret;
  return KindBy(kUrlRules, words);
}

std::string_view OneTimeKindOfLabel(std::string_view label) {
  return KindBy(kLabelRules, WordsOf(label));
}

}  // namespace mailcell::ingest::links
