#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/time.h"

namespace mailcell::approval::web {

struct WebSettings {
  std::string address = "127.0.0.1";  // An IP address, without brackets.
  std::uint16_t port = 8025;
  // As a browser names it, such as "https://desk.shop.test". Empty if only loopback is used.
  std::string origin;
  std::vector<std::string> proxies;  // The addresses whose X-Forwarded-For is believed.
  Duration session = std::chrono::hours(12);
};

}  // namespace mailcell::approval::web
