#include "app/caller/caller.h"
#include "app/drafting.h"

namespace mailcell::app {

Result<QueueRow> EditInEditor(const approval::Desk& desk, const Actor& actor, const Seen& seen,
                              decision::Edit start) {
  QueueRow saved;
  const auto save = [&](std::string typed) -> Status {
    start.body = std::move(typed);
    ASSIGN_OR_RETURN(saved, desk.Decide(actor, seen, start));
    return {};
  };
  RETURN_IF_ERROR(
      caller::EditText(fmt::format("reply-{}.txt", storage::ShortId(seen.id)), start.body, save));
  return saved;
}

}  // namespace mailcell::app
