// Talks to the web desk as a browser without JavaScript would.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/host/http.h"

namespace mailcell {

class DeskClient {
 public:
  using Fields = std::multimap<std::string, std::string>;

  explicit DeskClient(int port) : url_(fmt::format("http://127.0.0.1:{}", port)) {}

  // These throw if no answer comes, and follow no redirect.
  host::HttpResponse Get(const std::string& path);
  host::HttpResponse Post(const std::string& path, const Fields& fields);
  host::HttpResponse Send(const std::string& path, std::optional<std::string> body);
  host::HttpResponse LogIn(const std::string& name, const std::string& password,
                           const std::string& path = "/login");

  std::map<std::string, std::string> cookies;
  std::vector<std::string> headers;  // Added to each request.

 private:
  std::string url_;
};

// What the forms of `page` would send if nothing were touched.
DeskClient::Fields HiddenFieldsOf(const std::string& page);

}  // namespace mailcell
