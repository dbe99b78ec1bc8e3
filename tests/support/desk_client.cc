#include "tests/support/desk_client.h"

#include <stdexcept>

#include "base/text.h"

namespace mailcell {

host::HttpResponse DeskClient::Send(const std::string& path, std::optional<std::string> body) {
  host::HttpRequest request{.url = url_ + path,
                            .headers = headers,
                            .body = std::move(body),
                            .deadline = DeadlineAfter(std::chrono::minutes(2))};
  for (const auto& [name, value] : cookies) {
    request.headers.push_back(fmt::format("Cookie: {}={}", name, value));
  }
  Result<host::HttpResponse> response = host::SendHttp(request);
  if (!response.ok()) throw std::runtime_error(response.error().message);
  if (const auto set = response->headers.find("set-cookie"); set != response->headers.end()) {
    const std::string cookie = set->second.substr(0, set->second.find(';'));
    cookies[cookie.substr(0, cookie.find('='))] = cookie.substr(cookie.find('=') + 1);
  }
  return *std::move(response);
}

host::HttpResponse DeskClient::Get(const std::string& path) { return Send(path, std::nullopt); }

host::HttpResponse DeskClient::Post(const std::string& path, const Fields& fields) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : fields)
    pairs.push_back(host::EncodeForUrl(name) + '=' + host::EncodeForUrl(value));
  return Send(path, Join(pairs, "&"));
}

host::HttpResponse DeskClient::LogIn(const std::string& name, const std::string& password,
                                     const std::string& path) {
  Fields fields = HiddenFieldsOf(Get("/login").body);
  fields.insert({{"name", name}, {"password", password}});
  return Post(path, fields);
}

DeskClient::Fields HiddenFieldsOf(const std::string& page) {
  DeskClient::Fields fields;
  for (const std::string_view tag : Split(page, '<')) {
    if (!tag.starts_with(R"(input type="hidden")")) continue;
    // The type, the name and the value, each after its attribute's name.
    const std::vector<std::string_view> pieces = Split(tag, '"');
    const std::string name(pieces.at(3));
    if (!fields.contains(name)) fields.emplace(name, pieces.size() > 6 ? pieces[5] : "");
  }
  return fields;
}

}  // namespace mailcell
