#include "storage/intake/answers.h"

#include "base/log.h"
#include "storage/intake/headers.h"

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

Result<bool> IsAnswer(Spool& spool, const Router& router, std::string_view raw,
                      const std::vector<std::string>& recipients) {
  ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(spool, router, raw, recipients));
  if (answer.recipients.empty()) return false;
  ASSIGN_OR_RETURN(const std::vector<std::string> ids,
                   spool.AnsweredBy(answer.headers, answer.recipients));
  return !ids.empty();
}

Result<std::vector<Spooled>> TakeInAnswer(Spool& spool, const Router& router,
                                          const Envelope& envelope, std::string_view raw,
                                          const std::vector<std::string>& recipients) {
  ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(spool, router, raw, recipients));
  if (answer.recipients.empty()) return std::vector<Spooled>();
  ASSIGN_OR_RETURN(const std::vector<Spooled> spooled,
                   spool.AddAnswer(envelope, raw, answer.headers, answer.recipients));
  for (const Spooled& one : spooled) {
    if (!one.redelivery)
      Log("answered-elsewhere", {{"id", one.id}, {"queue_id", envelope.queue_id}});
  }
  return spooled;
}

}  // namespace mailcell::storage::intake
