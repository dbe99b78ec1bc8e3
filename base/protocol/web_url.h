// The address of a link, in the one form that the host and the guest both judge.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mailcell::inline protocol {

// A name in lower case, as A-labels and without a final dot; or dotted IPv4, from any spelling that
// a browser takes; or IPv6 in brackets. Nothing if `text` is none of these, or names a zone.
std::optional<std::string> ParseHost(std::string_view text);

struct WebUrl {
  // Takes http and https. Drops a login and a fragment.
  static std::optional<WebUrl> Parse(std::string_view text);

  // With the port, unless that is the scheme's own.
  std::string authority() const;
  std::string text() const;

  bool tls = false;
  std::string host;  // As ParseHost gives it.
  std::uint16_t port = 0;
  std::string target;  // The path and the query, in printable ASCII without spaces.
};

}  // namespace mailcell::inline protocol
