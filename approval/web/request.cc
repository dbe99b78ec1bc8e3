#include "approval/web/request.h"

#include <algorithm>
#include <charconv>

#include "base/host/http.h"
#include "base/text.h"
#include "base/utf8.h"

namespace mailcell::approval::web {
namespace {

constexpr std::size_t kMaxFields = 1000;

// Removes from `text` what precedes `mark`, and the mark. Takes all if there is no mark.
std::string_view TakeUntil(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), taken.size() + mark.size()));
  return taken;
}

std::string DecodeFromUrl(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool escaped =
        text.front() == '%' && text.size() >= 3 &&
        std::from_chars(&text[1], text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += escaped ? static_cast<char>(byte) : text.front() == '+' ? ' ' : text.front();
    text.remove_prefix(escaped ? 3 : 1);
  }
  return decoded;
}

// Browsers write a quotation mark within the value as %22.
std::string QuotedParameter(std::string_view header, std::string_view name) {
  TakeUntil(header, fmt::format("; {}=\"", name));
  return ReplaceAll(TakeUntil(header, "\""), "%22", "\"");
}

// RFC 7578.
Result<std::vector<Form::Field>> ParseMultipart(std::string_view type, std::string_view body) {
  TakeUntil(type, "boundary=");
  const std::string delimiter = "\r\n--" + ReplaceAll(TakeUntil(type, ";"), "\"", "");
  TakeUntil(body, delimiter.substr(2));
  std::vector<Form::Field> fields;
  while (body.starts_with("\r\n") && fields.size() < kMaxFields) {
    std::string_view part = TakeUntil(body, delimiter);
    const std::string_view header = TakeUntil(part, "\r\n\r\n");
    fields.push_back(
        {QuotedParameter(header, "name"), std::string(part), QuotedParameter(header, "filename")});
  }
  if (!body.starts_with("--")) return Fail(Code::kMalformed, "the form did not arrive whole");
  return fields;
}

}  // namespace

std::string Request::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::string Request::Cookie(std::string_view name) const {
  const std::string cookies = Header("cookie");
  for (std::string_view cookie : Split(cookies, ';')) {
    if (Trim(TakeUntil(cookie, "=")) == name) return std::string(Trim(cookie));
  }
  return {};
}

Response PlainText(unsigned status, std::string_view text) {
  return {.status = status, .type = "text/plain; charset=utf-8", .body = std::string(text) + '\n'};
}

Response Redirect(const std::string& place) {
  Response response{.status = 303};
  response.headers.emplace_back("Location", place);
  return response;
}

Form Form::FromQuery(std::string_view query) {
  Form form;
  while (!query.empty() && form.fields_.size() < kMaxFields) {
    std::string_view pair = TakeUntil(query, "&");
    std::string name = DecodeFromUrl(TakeUntil(pair, "="));
    form.fields_.push_back({std::move(name), DecodeFromUrl(pair)});
  }
  return form;
}

Result<Form> Form::FromBody(const Request& request) {
  const std::string type = request.Header("content-type");
  if (StartsWithIgnoreCase(type, "application/x-www-form-urlencoded")) {
    return FromQuery(request.body);
  }
  if (!StartsWithIgnoreCase(type, "multipart/form-data")) {
    return Fail(Code::kMalformed, "the request holds no form");
  }
  Form form;
  ASSIGN_OR_RETURN(form.fields_, ParseMultipart(type, request.body));
  return form;
}

bool Form::Has(std::string_view name) const {
  return std::ranges::count(fields_, name, &Field::name) > 0;
}

std::string Form::Text(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found == fields_.end() ? "" : RepairUtf8(found->value);
}

std::int64_t Form::Number(std::string_view name, std::int64_t otherwise) const {
  return ParseInteger(Text(name)).value_or(otherwise);
}

std::vector<Form::Field> Form::All(std::string_view name) const { return Only({name}).fields_; }

Form Form::Only(std::initializer_list<std::string_view> names) const {
  Form form;
  for (const Field& field : fields_) {
    if (std::ranges::count(names, field.name) > 0) form.fields_.push_back(field);
  }
  return form;
}

Form Form::With(std::string_view name, std::string_view value) const {
  Form form = *this;
  std::erase_if(form.fields_, [&](const Field& field) { return field.name == name; });
  form.fields_.push_back({std::string(name), std::string(value)});
  return form;
}

std::string Form::Url(std::string_view path) const {
  std::string url(path);
  char separator = '?';
  for (const Field& field : fields_) {
    if (field.value.empty()) continue;
    url += fmt::format("{}{}={}", std::exchange(separator, '&'), host::EncodeForUrl(field.name),
                       host::EncodeForUrl(field.value));
  }
  return url;
}

}  // namespace mailcell::approval::web
