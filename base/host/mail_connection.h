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
  // Connects, secures, logs in, and does what has been set. Goes no further if there is a username
  // and the server does not ask for it.
  CURLcode Perform();
  // The same, with nothing after the login.
  CURLcode LogIn(Duration timeout);

  template <typename Value>
  void Set(CURLoption option, Value value) {
    curl_easy_setopt(curl_.get(), option, value);
  }
  CURL* handle() const { return curl_.get(); }
  std::string Explain(CURLcode code) const;
  // The first four letters of the last command but QUIT, and the last line of the answer to it.
  const std::string& command() const { return command_; }
  const std::string& answer() const { return answer_; }

 private:
  static int Overhear(CURL* curl, curl_infotype type, char* bytes, std::size_t size,
                      MailConnection* self);
  static int AfterLogin(MailConnection* self, char* peer, char* own, int peer_port, int own_port);

  MailProtocol protocol_ = MailProtocol::kSmtp;
  bool owes_login_ = false;
  bool quitting_ = false;
  std::string command_;
  std::string answer_;
  std::array<char, CURL_ERROR_SIZE> error_{};
  // Last, so that it goes first: closing the connection may still call back.
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace mailcell::host
