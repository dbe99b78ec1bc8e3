#include "sandbox/gateway.h"

#include <list>
#include <string>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

namespace mailcell {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t kMaxConnections = 16;  // In a cell's whole life.
constexpr std::size_t kMaxRequestBytes = 16 << 10;
constexpr std::string_view kRefusal =
    "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

}  // namespace

// Handlers share its ownership, since they are still called after it is closed.
class Gateway::Server : public std::enable_shared_from_this<Server> {
 public:
  Server(asio::io_context& io, Fd listener) : acceptor_(io, tcp::v4(), listener.Release()) {}

  void Accept() {
    acceptor_.async_accept([self = shared_from_this()](error_code error, tcp::socket socket) {
      if (error || !self->acceptor_.is_open()) return;
      self->Refuse(self->connections_.emplace_back(Connection{std::move(socket)}));
      if (self->connections_.size() < kMaxConnections) self->Accept();
    });
  }

  void Close() {
    error_code ignored;
    acceptor_.close(ignored);
    for (Connection& connection : connections_) connection.socket.close(ignored);
  }

 private:
  struct Connection {
    tcp::socket socket;
    std::string request;
  };

  void Refuse(Connection& connection) {
    const auto close = [self = shared_from_this(), &connection](error_code error, std::size_t) {
      connection.socket.close(error);
    };
    asio::async_read_until(connection.socket,
                           asio::dynamic_buffer(connection.request, kMaxRequestBytes), "\r\n\r\n",
                           [close, &connection](error_code, std::size_t) {
                             asio::async_write(connection.socket, asio::buffer(kRefusal), close);
                           });
  }

  tcp::acceptor acceptor_;
  std::list<Connection> connections_;
};

Gateway::Gateway(asio::io_context& io, Fd listener)
    : server_(std::make_shared<Server>(io, std::move(listener))) {
  server_->Accept();
}

Gateway::~Gateway() { server_->Close(); }

}  // namespace mailcell
