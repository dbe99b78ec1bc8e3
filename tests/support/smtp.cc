#include "tests/support/smtp.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <optional>
#include <stdexcept>

#include "base/process.h"
#include "base/text.h"

namespace mailcell {
namespace {

// Applies `bind` or `connect` to a new socket.
Fd OnLoopback(int port, int (*attach)(int, const sockaddr*, socklen_t),
              const char* from = nullptr) {
  Fd fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int yes = 1;
  setsockopt(fd.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (from != nullptr) {
    const sockaddr_in source{AF_INET, 0, {inet_addr(from)}};
    if (bind(fd.get(), reinterpret_cast<const sockaddr*>(&source), sizeof source) != 0) {
      throw std::runtime_error(SystemError("send from", from).message);
    }
  }
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  if (attach(fd.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error(SystemError("use port", std::to_string(port)).message);
  }
  return fd;
}

std::optional<std::string> ReadLine(const Fd& socket) {
  std::string line;
  while (!line.ends_with("\r\n")) {
    char c = 0;
    if (!WaitReadable(socket.get(), DeadlineAfter(std::chrono::minutes(1))) ||
        recv(socket.get(), &c, 1, 0) != 1) {
      return std::nullopt;
    }
    line += c;
  }
  return line.substr(0, line.size() - 2);
}

void WriteLine(const Fd& socket, std::string_view line) {
  const std::string bytes = std::string(line) + "\r\n";
  send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::string ReadAnswer(const Fd& socket) {
  while (true) {
    std::string line = ReadLine(socket).value_or("no answer");
    if (line.size() < 4 || line[3] != '-') return line;
  }
}

}  // namespace

int ReservePort() {
  static std::vector<Fd> held;
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(held.emplace_back(OnLoopback(0, bind)).get(), reinterpret_cast<sockaddr*>(&address),
              &size);
  return ntohs(address.sin_port);
}

SmtpClient::SmtpClient(int port, const char* from) : socket_(OnLoopback(port, connect, from)) {
  ReadAnswer(socket_);
  Say("EHLO mail.example.org");
}

std::string SmtpClient::Say(std::string_view command) {
  WriteLine(socket_, command);
  return ReadAnswer(socket_);
}

std::string SmtpClient::Begin(const std::string& sender,
                              const std::vector<std::string>& recipients) {
  std::string answer = Say("MAIL FROM:<" + sender + ">");
  for (const std::string& recipient : recipients) {
    if (answer.starts_with('2')) answer = Say("RCPT TO:<" + recipient + ">");
  }
  return answer.starts_with('2') ? Say("DATA") : answer;
}

std::string SmtpClient::Finish(std::string_view mail) {
  return Say(ReplaceAll(mail, "\r\n.", "\r\n..") + '.');
}

std::string SmtpClient::Send(std::string_view mail, const std::vector<std::string>& recipients,
                             const std::string& sender) {
  const std::string answer = Begin(sender, recipients);
  return answer.starts_with("354") ? Finish(mail) : answer;
}

ScriptedSmtpServer::ScriptedSmtpServer(std::vector<std::string_view> answers) {
  Fd listener = OnLoopback(port_, bind);
  listen(listener.get(), 4);
  thread_ = std::jthread([this, script = std::move(answers),
                          socket = std::move(listener)](const std::stop_token& stop) {
    for (std::size_t served = 0; !stop.stop_requested();) {
      if (!WaitReadable(socket.get(), DeadlineAfter(Duration(20)))) continue;
      Serve(Fd(accept4(socket.get(), nullptr, nullptr, SOCK_CLOEXEC)),
            served < script.size() ? script[served] : "250 ok");
      ++served;
    }
  });
}

std::string ScriptedSmtpServer::url() const { return fmt::format("smtp://127.0.0.1:{}", port_); }

void ScriptedSmtpServer::Serve(const Fd& connection, std::string_view answer) {
  WriteLine(connection, "220 scripted");
  bool in_mail = false;
  while (const std::optional<std::string> line = ReadLine(connection)) {
    if (!in_mail) {
      in_mail = line == "DATA";
      WriteLine(connection, in_mail ? "354 go on" : line == "QUIT" ? "221 bye" : "250 ok");
    } else if (line == ".") {
      in_mail = false;
      ++mails_;
      if (answer == kHangUp) return;
      if (answer != kStall) WriteLine(connection, answer);
    }
  }
}

}  // namespace mailcell
