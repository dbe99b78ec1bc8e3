// Both ends of SMTP on loopback, at the level of single commands.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "base/host/listener.h"

namespace mailcell {

// A port of 127.0.0.1 that stays ours until the process ends, though a server may listen on it.
int ReservePort();
// Not valid if nothing listens.
Fd ConnectToLoopback(int port);
void AwaitHangUp(const Fd& connection);

class SmtpClient {
 public:
  // `from` is an address of the loopback device.
  explicit SmtpClient(int port, const char* from = nullptr);

  // Each returns the last line of the server's answer.
  std::string Say(std::string_view command);
  // Up to the server's invitation to send the mail.
  std::string Begin(const std::string& sender, const std::vector<std::string>& recipients);
  std::string Finish(std::string_view mail);
  std::string Send(std::string_view mail,
                   const std::vector<std::string>& recipients = {"support@shop.test"},
                   const std::string& sender = "buyer@example.org");

 private:
  Fd socket_;
};

// A server that misbehaves at the end of a mail, as no real one will on request.
class ScriptedSmtpServer {
 public:
  static constexpr std::string_view kHangUp = "hang up";
  static constexpr std::string_view kStall = "stall";

  // One answer to the final dot for each connection, and "250 ok" after those.
  explicit ScriptedSmtpServer(std::vector<std::string_view> answers);

  int port() const { return listener_->port(); }
  std::string url() const { return "smtp://" + listener_->authority(); }
  // Mails that arrived whole, whatever the answer was.
  int mails() const { return mails_; }

 private:
  void Serve(const Fd& connection, std::string_view answer);

  std::atomic<std::size_t> connections_ = 0;
  std::atomic<int> mails_ = 0;
  std::unique_ptr<host::Listener> listener_;
};

}  // namespace mailcell
