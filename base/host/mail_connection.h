// What SMTP and IMAP share: libcurl's connection, its TLS and its login.
#pragma once

#include <array>
#include <memory>
#include <string>

#include <curl/curl.h>

#include "base/host/mail_server.h"

namespace mailcell::host {

class MailConnection {
 public:
  MailConnection() = default;
  MailConnection(const MailConnection&) = delete;
  MailConnection& operator=(const MailConnection&) = delete;

  Status Configure(const MailServer& server, MailProtocol protocol);
  // Connects, secures and logs in, and does no more.
  CURLcode LogIn(Duration timeout);

  template <typename Value>
  void Set(CURLoption option, Value value) {
    curl_easy_setopt(curl_.get(), option, value);
  }
  CURL* handle() const { return curl_.get(); }
  std::string Explain(CURLcode code) const;

 private:
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace mailcell::host
