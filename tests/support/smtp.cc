#include "tests/support/smtp.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <optional>
#include <stdexcept>

#include "base/text.h"
#include "tests/support/results.h"

namespace mailcell {
namespace {

// Applies `bind` or `connect` to a new socket, which is not valid if that fails.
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
  if (attach(fd.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return {};
  return fd;
}

Fd Required(Fd socket, int port) {
  if (!socket.valid()) Must(SystemError("use port", std::to_string(port)));
  return socket;
}

std::optional<std::string> ReadLine(const Fd& socket) {
  std::optional<std::string> line = host::ReadThrough(socket, "\r\n");
  if (line) line->resize(line->size() - 2);
  return line;
}

void WriteLine(const Fd& socket, std::string_view line) {
  host::Say(socket, std::string(line) + "\r\n");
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
  return host::PortOf(held.emplace_back(Required(OnLoopback(0, bind), 0)));
}

Fd ConnectToLoopback(int port) { return OnLoopback(port, connect); }

void AwaitHangUp(const Fd& connection) {
  for (char c = 0; recv(connection.get(), &c, 1, 0) == 1;) {
  }
}

SmtpClient::SmtpClient(int port, const char* from)
    : socket_(Required(OnLoopback(port, connect, from), port)) {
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
  listener_ = Must(host::Listener::Start([this, script = std::move(answers)](const Fd& connection) {
    const std::size_t served = connections_++;
    Serve(connection, served < script.size() ? script[served] : "250 ok");
    return "";
  }));
}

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
