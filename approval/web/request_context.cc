// What a request's query says about the queue.
#include "approval/web/pages.h"

namespace mailcell::approval::web {

std::vector<std::string> RequestContext::Mailboxes() const {
  return query.Text("mailbox").empty() ? std::vector<std::string>()
                                       : std::vector{query.Text("mailbox")};
}

Form RequestContext::Filter() const {
  return query.Only({"q", "state", "mailbox", "category", "verdict", "age"});
}

Form RequestContext::Place() const { return Filter().With("at", query.Text("at")); }

}  // namespace mailcell::approval::web
