#include "milter/intake.h"

#include <algorithm>
#include <array>

#include "base/crypto.h"
#include "base/log.h"
#include "base/text.h"
#include "milter/heading.h"

namespace mailcell {
namespace {

constexpr std::array kAuthorsFields{
    "From", "Sender",     "Reply-To",    "To",         "Cc",           "Subject",
    "Date", "Message-ID", "In-Reply-To", "References", "Content-Type", "Content-Transfer-Encoding"};

std::string ReplyFrom(const Mailbox& mailbox, const Recipient& recipient) {
  if (!mailbox.reply_from.empty()) return mailbox.reply_from;
  const std::optional<Address> usable = Address::Parse(recipient.text());
  return usable ? usable->key() : "postmaster@" + recipient.domain;
}

}  // namespace

std::string Fingerprint(std::string_view sender, const HeaderBlock& header, std::string_view raw) {
  std::string fields;
  for (const char* name : kAuthorsFields) {
    for (const std::string_view value : header.All(name)) {
      fields += fmt::format("{}:{}\n", name, CollapseSpace(value));
    }
  }
  return DigestOfParts({ToLower(sender), fields, raw.substr(header.size())});
}

Result<std::vector<std::string>> TakeIn(Store& store, const Router& router,
                                        const Envelope& envelope,
                                        const std::vector<Recipient>& recipients,
                                        std::string_view raw) {
  const HeaderBlock header = HeaderBlock::Parse(raw);
  const std::string fingerprint = Fingerprint(envelope.sender, header, raw);
  std::vector<Arrival> arrivals;
  for (const Recipient& recipient : recipients) {
    const Mailbox* mailbox = router.Route(recipient);
    if (mailbox == nullptr) continue;
    const auto known = std::ranges::find(arrivals, mailbox->address, &Arrival::mailbox);
    if (known != arrivals.end()) {
      known->recipients.push_back(recipient.text());
      continue;
    }
    Heading heading = ReadHeading(header, envelope.sender, *mailbox, router);
    ASSIGN_OR_RETURN(const bool own_reply, store.IsOwnReply(heading.message_id));
    if (own_reply) {
      heading.origin = Origin::kOwn;
      heading.requester.clear();
    }
    arrivals.push_back({.mailbox = mailbox->address,
                        .recipients = {recipient.text()},
                        .reply_from = ReplyFrom(*mailbox, recipient),
                        .fingerprint = fingerprint,
                        .heading = std::move(heading)});
  }

  ASSIGN_OR_RETURN(const std::vector<Spooled> spooled, store.Spool(envelope, raw, arrivals));
  std::vector<std::string> ids;
  for (std::size_t i = 0; i < spooled.size(); ++i) {
    Log(spooled[i].redelivery ? "redelivered" : "spooled", {{"id", spooled[i].id},
                                                            {"queue_id", envelope.queue_id},
                                                            {"mailbox", arrivals[i].mailbox},
                                                            {"bytes", std::to_string(raw.size())}});
    ids.push_back(spooled[i].id);
  }
  return ids;
}

}  // namespace mailcell
