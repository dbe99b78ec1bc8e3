#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell::ingest::mime {

// Gives valid UTF-8 for a field that may hold encoded words and raw 8-bit text. Raw text that is
// not UTF-8 is taken to be in `charset`, that of the body.
std::string DecodeHeaderText(std::string_view value, std::string_view charset);

// A Content-Type, Content-Disposition or Content-Transfer-Encoding value (RFC 2045, 5.1).
class ContentField {
 public:
  // Makes the best of anything: real mail lacks quotes, semicolons and more.
  explicit ContentField(std::string_view field);
  ContentField() = default;

  // Such as "text/plain" or "attachment", in lower case.
  const std::string& value() const { return value_; }
  // Any further parameters were not read.
  bool is_full() const { return parameters_.size() == kMaxParameters; }

  // A parameter's bytes, with its continuations joined (RFC 2231). Empty if there is none.
  // `name` is in lower case.
  std::string Bytes(const std::string& name) const { return Join(name).bytes; }
  // The same as UTF-8. `charset` is as for DecodeHeaderText.
  std::string Text(const std::string& name, std::string_view charset) const;
  // Each value that a mail program might take for a parameter that is given more than once.
  std::vector<std::string> Readings(const std::string& name) const;

 private:
  static constexpr std::size_t kMaxParameters = 256;

  struct Joined {
    std::string charset;
    std::string bytes;
  };

  Joined Join(const std::string& name) const;

  std::string value_;
  std::multimap<std::string, std::string> parameters_;  // Of two with one name, the first counts.
};

}  // namespace mailcell::ingest::mime
