// Finds the messages behind a path that a person named.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell::app {

struct ScanInput {
  std::string source;  // The path as given.
  std::string item;    // The file within a folder, and the number within an mbox.
  std::string content;
  std::string document_name;   // Set if the content is a bare document and no mail.
  std::optional<Error> fault;  // Set if there is nothing to scan.
};

// "mail.mbox, message 3".
std::string PlaceOf(const std::string& source, const std::string& item);

// `path` is a mail, an Outlook .msg, an mbox, a document, a Maildir or other folder of those, or
// "-". Calls `take` at least once, with a fault if need be, and stops at the first error that
// `take` returns.
Status ForEachInput(const std::string& path, const std::function<Status(ScanInput)>& take);

// Nothing if a path can be read only once, as a pipe can.
std::optional<std::size_t> CountInputs(const std::vector<std::string>& paths);

}  // namespace mailcell::app
