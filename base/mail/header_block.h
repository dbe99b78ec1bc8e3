// The header block of a message: besides the envelope, all of a mail that the host parses (G2).
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::mail {

struct HeaderField {
  std::string name;
  std::string value;              // Unfolded and trimmed; otherwise the sender's bytes.
  std::size_t written_bytes = 0;  // With its name and all its white space, but for line ends.
};

class HeaderBlock {
 public:
  static constexpr std::size_t kMaxBytes = 512 << 10;

  // Reads up to the first empty line, and never past kMaxBytes. Takes CRLF or LF, and passes
  // over lines that are not fields.
  static HeaderBlock Parse(std::string_view message);

  const std::vector<HeaderField>& fields() const { return fields_; }
  // Names match in any letter case.
  bool Has(std::string_view name) const { return !All(name).empty(); }
  // Empty if there is no such field.
  std::string_view First(std::string_view name) const;
  std::vector<std::string_view> All(std::string_view name) const;

  // Where parsing stopped: at the body, unless the block is `cut_short`.
  std::size_t size() const { return size_; }
  bool cut_short() const { return cut_short_; }

 private:
  std::vector<HeaderField> fields_;
  std::size_t size_ = 0;
  bool cut_short_ = false;
};

// The name of the field that `line` begins, or nothing (RFC 5322, 2.2 and 4.5).
std::string_view FieldNameOf(std::string_view line);
// The well-formed `<id>` tokens of a Message-ID, In-Reply-To or References value. They hold only
// printable ASCII and fit on a header line, so they can be copied into a reply.
std::vector<std::string> ParseMessageIds(std::string_view value);

}  // namespace mailcell::mail
