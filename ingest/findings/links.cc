#include "ingest/findings/links.h"

#include <libpsl.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>

#include <fmt/core.h>
#include <unicode/uidna.h>
#include <unicode/uscript.h>

#include "base/mail/transfer_encoding.h"
#include "base/text.h"
#include "base/utf8.h"
#include "base/word_list.h"
#include "ingest/findings/text_checks.h"

namespace mailcell::ingest::findings {
namespace {

constexpr auto kNpos = std::string_view::npos;
constexpr std::size_t kMaxHostBytes = 1024;

// Lists have a space on both sides of each word. These carry the target in their query.
constexpr std::string_view kWrappers =
    " outlook.com office365.us urldefense.com google.com facebook.com cudasvc.com trendmicro.com ";
// These keep the target to themselves.
constexpr std::string_view kRedirectors =
    " acemlna.com aweber.com awstrack.me cisco.com cmail19.com cmail20.com convertkit-mail.com "
    "createsend.com createsend1.com customeriomail.com doubleclick.net exacttarget.com exct.net "
    "hubspotlinks.com klaviyomail.com klclick.com klclick1.com list-manage.com mailchi.mp "
    "mailgun.org mailjet.com mandrillapp.com mimecast.com mimecastprotect.com mjt.lu mlsend.com "
    "pardot.com proofpoint.com pstmrk.it rs6.net sendgrid.net sendibm1.com sendibt2.com "
    "sendibt3.com sophos.com sparkpostmail.com substack.com t.co ";
// Senders put the same services under such names of their own.
constexpr std::string_view kTrackingWords =
    " ablink c cl click clicks clickthru clk ct e em email go l link links lnk ls r rd redir "
    "redirect t tr track tracker tracking trk url ";

struct Address {
  std::string user;
  std::string host;  // In lower case, and in Unicode.
  std::string rest;
};

// As a browser maps it (UTS 46).
std::string InUnicode(std::string host) {
  if (IsAscii(host) && !Contains(host, "xn--")) return host;
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<UIDNA, void (*)(UIDNA*)> idna(uidna_openUTS46(UIDNA_DEFAULT, &error),
                                                      uidna_close);
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  std::array<char, kMaxHostBytes> name{};
  const int size = uidna_nameToUnicodeUTF8(idna.get(), host.data(), static_cast<int>(host.size()),
                                           name.data(), name.size(), &info, &error);
  return error > U_ZERO_ERROR ? host : std::string(name.data(), static_cast<std::size_t>(size));
}

// `text` is what follows the scheme.
Address SplitAddress(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("/\\"), text.size()));
  std::string_view host = text.substr(0, text.find_first_of("/\\?#"));
  Address address{.rest = std::string(text.substr(host.size()))};
  if (const std::size_t at = host.rfind('@'); at != kNpos) {
    address.user = mail::DecodeHexEscapes(host.substr(0, at), '%');
    host.remove_prefix(at + 1);
  }
  host = host.substr(0, std::min(host.find(':'), kMaxHostBytes));
  address.host = InUnicode(ToLower(Trim(mail::DecodeHexEscapes(host, '%'))));
  if (address.host.ends_with('.')) address.host.pop_back();
  return address;
}

std::optional<Address> WebAddress(std::string_view url) {
  for (const std::string_view start : {"https:", "http:", "//"}) {
    if (StartsWithIgnoreCase(url, start)) return SplitAddress(url.substr(start.size()));
  }
  return std::nullopt;
}

bool IsNumeric(std::string_view host) {
  const std::string_view last = host.substr(host.rfind('.') + 1);
  return host.starts_with('[') || (!last.empty() && IsDigit(last.front()));
}

// The part of `host` that has one owner.
std::string SiteOf(const std::string& host) {
  const char* site =
      IsNumeric(host) ? nullptr : psl_registrable_domain(psl_builtin(), host.c_str());
  return site == nullptr ? host : site;
}

// The host, if all of `text` reads as a web address, or it begins with a whole one.
std::string HostShownBy(std::string_view text) {
  std::string plain;
  for (text = Trim(text.substr(0, kMaxHostBytes)); !text.empty();) {
    if (const char32_t c = TakeCodePoint(text); !IsInvisible(c))
      AppendUtf8(plain, c == 0xA0 ? U' ' : c);
  }
  plain.erase(0, plain.find_first_not_of(" <[(\""));
  if (StartsWithIgnoreCase(plain, "http"))
    plain.resize(std::min(plain.find_first_of(" \t\n"), plain.size()));
  plain.resize(plain.find_last_not_of(" >])\".,!") + 1);
  if (!Contains(plain, ".") || plain.find_first_of(" \t\n") != kNpos) return {};
  const std::optional<Address> full = WebAddress(plain);
  const Address address = full.value_or(SplitAddress(plain));
  const std::size_t dot = address.host.rfind('.');
  if (dot == kNpos || dot == 0 || !address.user.empty()) return {};
  const std::string top = address.host.substr(dot + 1);
  // These end the names of files more often than those of sites.
  if (!full && !address.host.starts_with("www.") && IsListed(top, " md mov py sh zip ")) return {};
  const int known =
      psl_is_public_suffix2(psl_builtin(), top.c_str(), PSL_TYPE_ICANN | PSL_TYPE_NO_STAR_RULE);
  return known != 0 && !top.empty() ? address.host : "";
}

bool PassesForLatin(std::string_view label, bool under_latin_top) {
  bool latin = false;
  bool foreign = false;
  bool all_alike = true;
  while (!label.empty()) {
    const char32_t c = TakeCodePoint(label);
    UErrorCode error = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(static_cast<UChar32>(c), &error);
    latin |= script == USCRIPT_LATIN;
    if (script == USCRIPT_CYRILLIC || script == USCRIPT_GREEK || script == USCRIPT_ARMENIAN) {
      foreign = true;
      all_alike &= LatinLookAlike(c) != '\0';
    }
  }
  return foreign && (latin || (all_alike && under_latin_top));
}

bool IsLookAlike(std::string_view host) {
  if (IsAscii(host)) return false;
  const std::string_view top = host.substr(host.rfind('.') + 1);
  const bool latin_top = IsAscii(top) && !IsListed(top, " bg by gr kz mk rs ru su ua ");
  return std::ranges::any_of(
      Split(host, '.'), [&](std::string_view label) { return PassesForLatin(label, latin_top); });
}

// The address that a redirect carries in its path or query.
std::optional<Address> TargetIn(const Address& address) {
  const std::string rest = ToLower(mail::DecodeHexEscapes(address.rest, '%'));
  const std::size_t at = std::min(rest.find("http:/"), rest.find("https:/"));
  if (at == kNpos) return std::nullopt;
  return WebAddress(std::string_view(rest).substr(at, rest.find('&', at) - at));
}

// It has a tracker's name or path, and something that tells one link from another.
bool IsTracker(const Address& address) {
  if (IsNumeric(address.host)) return false;
  for (std::string_view host = address.host; Contains(host, ".");
       host.remove_prefix(host.find('.') + 1)) {
    if (IsListed(host, kRedirectors)) return true;
  }
  constexpr std::size_t kShortestToken = 16;
  if (address.rest.size() < kShortestToken && std::ranges::none_of(address.rest, IsDigit)) {
    return false;
  }
  const auto tracks = [](std::string_view word) {
    return IsListed(ToLower(word.substr(0, word.find_first_of("0123456789.?-"))), kTrackingWords);
  };
  return tracks(address.host) || std::ranges::any_of(Split(address.rest, '/'), tracks);
}

// Pages use these for buttons.
bool IsIdleScript(std::string_view code) {
  std::string plain = ToLower(code);
  std::erase_if(plain, [](char c) { return IsSpace(c) || c == ';'; });
  return plain.empty() || IsListed(plain,
                                   " void(0) void0 history.back() history.go(-1) window.print() "
                                   "window.close() ");
}

std::string SchemeTrick(std::string_view url) {
  for (const std::string_view scheme : {"javascript:", "vbscript:"}) {
    if (StartsWithIgnoreCase(url, scheme) && !IsIdleScript(url.substr(scheme.size()))) {
      return "a link runs a script";
    }
  }
  return StartsWithIgnoreCase(url, "data:") ? "a link holds the page that it opens" : "";
}

std::string AddressTrick(Address address, std::string_view shown) {
  constexpr int kMostWrappers = 3;
  std::optional<Address> target = TargetIn(address);
  for (int i = 0; i < kMostWrappers && target && IsListed(SiteOf(address.host), kWrappers); ++i) {
    address = *std::move(target);
    target = TargetIn(address);
  }
  if (Contains(address.user.substr(0, address.user.find(':')), ".")) {
    return fmt::format("a link goes to {} but begins with {}", address.host, address.user);
  }
  if (IsLookAlike(address.host)) {
    return fmt::format("a link goes to {}, whose letters only look Latin", address.host);
  }
  const std::string shown_host = HostShownBy(shown);
  if (shown_host.empty() || address.host.empty()) return {};
  const std::string site = SiteOf(shown_host);
  if (site == SiteOf(address.host) || (target && site == SiteOf(target->host))) return {};
  if (IsTracker(address)) return {};
  return fmt::format("a link shows {} but goes to {}", shown_host, address.host);
}

}  // namespace

void InspectLink(std::string_view url, std::string_view shown, std::string_view where,
                 Extraction& extraction) {
  std::optional<Address> address = WebAddress(url);
  const std::string trick = address ? AddressTrick(*std::move(address), shown) : SchemeTrick(url);
  if (!trick.empty()) extraction.AddFinding(FindingCode::kDeceptiveLink, where, trick);
}

}  // namespace mailcell::ingest::findings
