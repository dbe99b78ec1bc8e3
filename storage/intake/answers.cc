// Recognises the replies that colleagues send from their own mail programs.
#include "base/log.h"
#include "storage/intake/headers.h"
#include "storage/intake/intake.h"

namespace mailcell::storage::intake {
namespace {

struct Answer {
  HeaderFacts headers;  // Without references if this cannot be an answer.
  std::vector<std::string> recipients;
};

Result<Answer> ReadAnswer(Spool& spool, const Router& router, std::string_view raw,
                          std::vector<std::string> written) {
  const mail::HeaderBlock header = mail::HeaderBlock::Parse(raw);
  HeaderFacts headers = ReadHeaderFacts(header, "colleague", {}, Router({}));
  const std::optional<mail::Address> from = mail::Address::Parse(headers.requester);
  const std::vector<std::string> parents = mail::ParseMessageIds(header.First("In-Reply-To"));
  // An absence notice answers nothing.
  if (!from || !router.IsColleague(*from) || parents.empty() || headers.origin != Origin::kPerson)
    return Answer();
  ASSIGN_OR_RETURN(const bool sent_from_here, spool.IsOwnReply(headers.message_id));
  if (sent_from_here) return Answer();

  if (headers.references.empty() || headers.references.back() != parents.front())
    headers.references.push_back(parents.front());
  headers.origin = Origin::kOwn;
  headers.requester.clear();
  if (written.empty()) {
    for (const char* field : {"To", "Cc"}) {
      for (const mail::NamedAddress& one : mail::ParseAddressList(header.First(field)))
        written.push_back(one.address);
    }
  }
  Answer answer{std::move(headers)};
  for (const std::string& text : written) {
    // Someone who copies themselves into their own request has not answered it.
    const std::optional<mail::Address> to = mail::Address::Parse(text);
    if (to && to->key() != from->key()) answer.recipients.push_back(to->text());
  }
  return answer;
}

}  // namespace

Result<bool> Intake::IsAnswer(std::string_view raw,
                              const std::vector<std::string>& recipients) const {
  ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(*spool_, router_, raw, recipients));
  if (answer.recipients.empty()) return false;
  ASSIGN_OR_RETURN(const std::vector<std::string> ids,
                   spool_->AnsweredBy(answer.headers, answer.recipients));
  return !ids.empty();
}

Result<std::vector<Spooled>> Intake::Take(std::string_view raw, const FromColleague& from) const {
  ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(*spool_, router_, raw, from.recipients));
  if (answer.recipients.empty()) return std::vector<Spooled>();
  ASSIGN_OR_RETURN(const std::vector<Spooled> spooled,
                   spool_->AddAnswer(from.envelope, raw, answer.headers, answer.recipients));
  for (const Spooled& one : spooled) {
    if (!one.redelivery)
      Log("answered-elsewhere", {{"id", one.id}, {"queue_id", from.envelope.queue_id}});
  }
  return spooled;
}

}  // namespace mailcell::storage::intake
