#include "storage/intake/headers.h"

#include <algorithm>
#include <initializer_list>

#include "base/mail/encoded_words.h"
#include "base/mail/subject.h"
#include "base/text.h"
#include "base/utf8.h"
#include "storage/intake/steps.h"

namespace mailcell::storage::intake {
namespace {

// The root of the thread and its nearest ancestors are what mail programs use.
constexpr std::size_t kMaxReferences = 20;

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

// The value up to its parameters, without comments, in lower case.
std::string Keyword(std::string_view value) {
  std::string word;
  int depth = 0;
  for (const char c : value) {
    if (c == ';' && depth == 0) break;
    if (c == '(') ++depth;
    if (depth == 0 && !IsSpace(c)) word += ToLower(c);
    if (c == ')' && depth > 0) --depth;
  }
  return word;
}

std::string LocalPartOf(std::string_view address) {
  return ToLower(address.substr(0, address.find_first_of("@+")));
}

std::string Decoded(std::string_view value) {
  return mail::TidyHeaderText(mail::DecodeEncodedWords(value, mail::DecodeWithoutConverters));
}

bool HasToGuess(std::string_view value) {
  bool guessed = false;
  mail::DecodeEncodedWords(value, [&](std::string_view charset, std::string_view bytes) {
    // An escape begins ISO 2022, which some senders do not label.
    guessed = guessed || !IsValidUtf8(bytes) || Contains(bytes, "\x1B") ||
              !(charset.empty() || EqualsIgnoreCase(charset, "utf-8"));
    return std::string();
  });
  return guessed;
}

// With two addresses, or two fields, a filter and a reader could each believe a different one.
std::optional<mail::Address> SoleAddress(const mail::HeaderBlock& header, std::string_view field) {
  const std::vector<std::string_view> values = header.All(field);
  if (values.size() != 1 || header.cut_short()) return std::nullopt;
  const std::vector<mail::NamedAddress> list = mail::ParseAddressList(values.front());
  return list.size() == 1 ? mail::Address::Parse(list.front().address) : std::nullopt;
}

// For showing, so it need not be valid.
mail::NamedAddress FirstAddress(const mail::HeaderBlock& header, std::string_view field) {
  const std::vector<mail::NamedAddress> list = mail::ParseAddressList(header.First(field));
  if (list.empty()) return {.name = Decoded(header.First(field))};
  return {Decoded(list.front().name), mail::TidyHeaderText(list.front().address)};
}

// RFC 5322, 3.6.4.
std::vector<std::string> AncestorsOf(const mail::HeaderBlock& header) {
  std::vector<std::string> ids = mail::ParseMessageIds(header.First("References"));
  if (ids.empty()) {
    ids = mail::ParseMessageIds(header.First("In-Reply-To"));
    if (ids.size() > 1) ids.clear();
  }
  if (ids.size() > kMaxReferences) ids.erase(ids.begin() + 1, ids.end() - (kMaxReferences - 1));
  return ids;
}

bool IsReport(const mail::HeaderBlock& header, std::string_view type) {
  const std::string_view value = header.First("Content-Type");
  return Keyword(value) == "multipart/report" && Contains(ToLower(value), type);
}

bool IsAutoReply(const mail::HeaderBlock& header, std::string_view subject) {
  return Keyword(header.First("Auto-Submitted")) == "auto-replied" || header.Has("X-Autoreply") ||
         header.Has("X-Autorespond") || Keyword(header.First("Precedence")) == "auto_reply" ||
         IsReport(header, "disposition-notification") ||
         StartsWithIgnoreCase(subject, "Automatic reply:") ||
         StartsWithIgnoreCase(subject, "Out of Office AutoReply:");
}

// RFC 3834, 2.
bool IsFromList(const mail::HeaderBlock& header, std::string_view sender) {
  return header.Has("List-Id") || header.Has("List-Post") || header.Has("List-Unsubscribe") ||
         IsOneOf(Keyword(header.First("Precedence")), {"list", "bulk", "junk"}) ||
         sender.starts_with("owner-") || sender.ends_with("-request");
}

bool IsAutomatic(const mail::HeaderBlock& header, std::string from) {
  std::erase_if(from, [](char c) { return !IsAlpha(c); });
  return !IsOneOf(Keyword(header.First("Auto-Submitted")), {"", "no"}) ||
         IsOneOf(from, {"noreply", "donotreply"}) || IsReport(header, "");
}

// As SpamAssassin and rspamd mark it. A sender who forges one of these only harms their own mail.
bool IsFlaggedAsSpam(const mail::HeaderBlock& header) {
  for (const char* field : {"X-Spam-Flag", "X-Spam", "X-Spam-Status"}) {
    for (const std::string_view value : header.All(field)) {
      if (StartsWithIgnoreCase(value, "yes") || EqualsIgnoreCase(value, "true")) return true;
    }
  }
  return false;
}

Origin OriginOf(const mail::HeaderBlock& header, const HeaderFacts& headers, bool null_sender,
                std::string_view sender, bool contact_form) {
  const std::string from = LocalPartOf(headers.from_address);
  if (IsReport(header, "delivery-status") || from == "mailer-daemon" || sender == "mailer-daemon") {
    return Origin::kBounce;
  }
  if (IsAutoReply(header, headers.subject)) return Origin::kAutoReply;
  if (null_sender) return Origin::kBounce;
  // Shops mark their forms as generated or bulk, but a person filled them in.
  if (contact_form) return Origin::kContactForm;
  if (IsFromList(header, sender)) return Origin::kList;
  return IsAutomatic(header, from) ? Origin::kAutomatic : Origin::kPerson;
}

}  // namespace

std::string LikelySender(const mail::HeaderBlock& header) {
  if (Trim(header.First("Return-Path")) == "<>") return "";
  for (const char* field : {"Return-Path", "From"}) {
    if (std::string address = FirstAddress(header, field).address; !address.empty()) return address;
  }
  return "unknown";
}

std::optional<Timestamp> ArrivalTime(const mail::HeaderBlock& header) {
  const std::string_view received = header.First("Received");
  return ParseMailDate(received.substr(received.rfind(';') + 1));
}

std::string SoleRecipient(const mail::HeaderBlock& header) {
  const std::optional<mail::Address> to = SoleAddress(header, "To");
  return to ? to->text() : "";
}

HeaderFacts ReadHeaderFacts(const mail::HeaderBlock& header, std::string_view sender,
                            const Mailbox& mailbox, const Router& router) {
  const mail::NamedAddress author = FirstAddress(header, "From");
  const std::vector<std::string> ids = mail::ParseMessageIds(header.First("Message-ID"));
  HeaderFacts headers{
      .from_name = author.name,
      .from_address = author.address,
      .reply_to = FirstAddress(header, "Reply-To").address,
      .subject = Decoded(header.First("Subject")),
      .message_id = ids.empty() ? "" : ids.front(),
      .references = AncestorsOf(header),
      .flagged_as_spam = IsFlaggedAsSpam(header),
      .guessed = HasToGuess(header.First("Subject")) || HasToGuess(header.First("From"))};

  const std::optional<mail::Address> from = SoleAddress(header, "From");
  const bool contact_form = from && std::ranges::count(mailbox.contact_forms, from->key()) > 0;
  const bool null_sender = sender.empty();
  headers.origin = OriginOf(header, headers, null_sender, LocalPartOf(sender), contact_form);

  const std::optional<mail::Address> requester =
      contact_form ? SoleAddress(header, "Reply-To") : from;
  if (!requester || null_sender || headers.origin == Origin::kBounce) return headers;
  if (router.IsOurs(*requester)) {
    headers.origin = Origin::kOwn;
  } else {
    headers.requester = requester->text();
    // Anyone can type any address into a form.
    headers.verified = !contact_form && IsVerified(header, *requester, mailbox.trusted_services);
  }
  return headers;
}

}  // namespace mailcell::storage::intake
