// Requests, responses and forms, apart from the library that carries them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.h"

namespace mailcell::approval::web {

struct Request {
  std::string method;
  std::string path;                            // As it was sent, not decoded.
  std::string query;                           // Without its question mark.
  std::map<std::string, std::string> headers;  // By name, in lower case.
  std::string body;
  std::string peer;  // An IP address.

  // Each is empty if there is none.
  std::string Header(const std::string& name) const;
  std::string Cookie(std::string_view name) const;
};

struct Response {
  unsigned status = 200;
  std::string type = "text/html; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

Response PlainText(unsigned status, std::string_view text);
// `place` is a path of ours, with its query encoded.
Response Redirect(const std::string& place);

class Form {
 public:
  struct Field {
    std::string name;
    std::string value;
    std::string filename;  // Only of an upload.
  };

  static Form FromQuery(std::string_view query);
  // Takes both of the encodings that browsers use.
  static Result<Form> FromBody(const Request& request);

  bool Has(std::string_view name) const;
  // As valid UTF-8. Empty if there is none.
  std::string Text(std::string_view name) const;
  std::int64_t Number(std::string_view name, std::int64_t otherwise) const;
  std::vector<Field> All(std::string_view name) const;

  // With only the fields of these names.
  Form Only(std::initializer_list<std::string_view> names) const;
  Form With(std::string_view name, std::string_view value) const;
  // `path` and a query of the fields that are not empty.
  std::string Url(std::string_view path) const;

 private:
  std::vector<Field> fields_;
};

}  // namespace mailcell::approval::web
