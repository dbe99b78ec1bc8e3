// One GET through the gateway, with libcurl. Only a confined child makes one, since the server is
// the sender's.
#pragma once

#include <string>

#include "base/protocol/report.h"
#include "base/protocol/web_url.h"
#include "base/result.h"
#include "base/time.h"

namespace mailcell::ingest::links {

struct Response {
  // kFetched if the server answered. Otherwise `trouble` says why not.
  LinkStatus status = LinkStatus::kFailed;
  std::string trouble;  // With kFetched: why the body is not whole, if so.
  long code = 0;
  std::string location;  // Absolute.
  std::string content_type;
  std::string disposition;
  std::string body;
};

class Fetcher {
 public:
  // `authorities` are certificates as PEM, in place of the image's. They must outlive the fetcher.
  explicit Fetcher(const std::string& authorities);
  Fetcher(const Fetcher&) = delete;
  Fetcher& operator=(const Fetcher&) = delete;
  ~Fetcher();

  // Follows no redirect, and keeps no cookie.
  Response Get(const WebUrl& url, std::size_t max_bytes, Duration time);

 private:
  template <typename Value>
  void Set(int option, Value value);

  void* library_;
  void* curl_ = nullptr;  // One for all requests, so that the authorities are parsed once.
};

}  // namespace mailcell::ingest::links
