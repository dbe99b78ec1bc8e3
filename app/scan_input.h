// Finds the messages behind a path that a person named.
#pragma once

#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"

namespace mailcell::app {

struct ScanInput {
  std::string source;  // The path as given.
  std::string item;    // The file within a folder, and the number within an mbox.
  std::string file;    // Only the first of those.
  std::string content;
  bool in_mbox = false;
  std::string document_name;   // Set if the content is a bare document and no mail.
  std::optional<Error> fault;  // Set if there is nothing to scan.
};

// "mail.mbox, message 3".
std::string PlaceOf(const std::string& source, const std::string& item);

// `path` is a mail, an Outlook .msg, an mbox, a document, a Maildir or other folder of those, or
// "-". Calls `take` at least once, with a fault if need be, and stops at the first error that
// `take` returns.
Status ForEachInput(const std::string& path, const std::function<Status(ScanInput)>& take);

// Calls `work(input)` on several threads at once, and `take(input, its result)` on this one, in the
// order of the input.
Status MapInputs(const std::vector<std::string>& paths, std::size_t workers, const auto& work,
                 const auto& take) {
  struct Pending {
    ScanInput input;
    std::future<decltype(work(ScanInput()))> result;
  };
  std::deque<Pending> pending;
  const auto take_down_to = [&](std::size_t left) -> Status {
    for (; pending.size() > left; pending.pop_front())
      RETURN_IF_ERROR(take(pending.front().input, pending.front().result.get()));
    return {};
  };
  const auto begin = [&](ScanInput input) {
    Pending& next = pending.emplace_back(Pending{std::move(input)});
    next.result = std::async(std::launch::async, work, std::cref(next.input));
    return take_down_to(workers);
  };
  for (const std::string& path : paths) RETURN_IF_ERROR(ForEachInput(path, begin));
  return take_down_to(0);
}

// Nothing if a path can be read only once, as a pipe can.
std::optional<std::size_t> CountInputs(const std::vector<std::string>& paths);

}  // namespace mailcell::app
