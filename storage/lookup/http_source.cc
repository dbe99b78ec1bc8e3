#include "base/files.h"
#include "base/host/http.h"
#include "base/host/secret.h"
#include "storage/lookup/json_rows.h"
#include "storage/lookup/placeholders.h"
#include "storage/lookup/sources.h"

namespace mailcell::storage::lookup {
namespace {

constexpr int kNotFoundStatus = 404;

Result<std::vector<std::string>> HeadersFor(const HttpSource& source) {
  std::vector<std::string> headers{"Accept: application/json"};
  if (source.token_file.empty()) return headers;
  ASSIGN_OR_RETURN(const std::string token, host::ReadSecret(source.token_file));
  headers.push_back(source.token_header.empty()
                        ? "Authorization: Bearer " + token
                        : fmt::format("{}: {}", source.token_header, token));
  return headers;
}

Result<std::string> UrlFor(const HttpSource& source, const LookupRequest& request) {
  ASSIGN_OR_RETURN(const UrlTemplate parsed, ParseUrlTemplate(source.url));
  // A forger chooses the requester, so it is no more fit for a path than an argument is.
  RETURN_IF_ERROR(
      CheckPathArguments(source.url, {.args = {{kRequesterParameter, request.requester}}}));
  std::string url;
  for (const UrlTemplate::Slot& slot : parsed.slots) {
    ASSIGN_OR_RETURN(const ArgumentValue value, request.Value(slot.name));
    url += slot.before + host::EncodeForUrl(ToText(value));
  }
  return url + parsed.end;
}

}  // namespace

Result<Rows> Fetch(const HttpSource& source, const LookupRequest& request) {
  host::HttpRequest http{
      .ca_file = source.ca_file, .deadline = request.deadline, .max_bytes = kMaxAnswerBytes};
  ASSIGN_OR_RETURN(http.url, UrlFor(source, request));
  ASSIGN_OR_RETURN(http.headers, HeadersFor(source));
  ASSIGN_OR_RETURN(const host::HttpResponse response, host::SendHttp(http));
  if (response.status == kNotFoundStatus && source.allow_404) {
    return Rows{.columns = source.selection.columns};
  }
  if (response.status / 100 != 2) {
    return Fail(Code::kFailed, "the server answered with status {}", response.status);
  }
  return RowsFromJson(response.body, source.selection, request.limits);
}

Result<std::string> Probe(const HttpSource& source, Deadline /*deadline*/) {
  RETURN_IF_ERROR(HeadersFor(source));
  if (!source.ca_file.empty()) RETURN_IF_ERROR(ReadFile(source.ca_file));
  return std::string("was not called; `mailcell lookup test` calls it");
}

}  // namespace mailcell::storage::lookup
