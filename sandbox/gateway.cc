#include "sandbox/gateway.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <string>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include "base/protocol/report.h"
#include "base/text.h"
#include "sandbox/links/proxy_request.h"

namespace mailcell::sandbox {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// Requests that a cell may make beyond its budget. With that, this bounds its part of the journal.
constexpr std::size_t kSpareRequests = 16;
constexpr std::ptrdiff_t kMaxOpenConnections = 8;  // A cell must not use up our descriptors.
constexpr std::size_t kMaxRequestBytes = 16 << 10;
constexpr std::size_t kMaxJournalUrlBytes = 512;
constexpr std::size_t kMaxAddresses = 3;  // Tried for one name.
constexpr Duration kPatienceWithAddress = std::chrono::seconds(4);

// How a resolver's thread, which may outlive the gateway and its loop, hands in an answer.
class Inbox {
 public:
  explicit Inbox(asio::io_context& io) : io_(&io) {}

  void Post(std::function<void()> handler) {
    const std::lock_guard lock(mutex_);
    if (io_ != nullptr) asio::post(*io_, std::move(handler));
  }

  void Close() {
    const std::lock_guard lock(mutex_);
    io_ = nullptr;
  }

 private:
  std::mutex mutex_;
  asio::io_context* io_;
};

struct Connection {
  explicit Connection(tcp::socket socket)
      : cell(std::move(socket)), server(cell.get_executor()), patience(cell.get_executor()) {}

  void Close() {
    error_code ignored;
    cell.close(ignored);
    server.close(ignored);
    patience.cancel();
  }

  // With a reset, so that a body that is cut off cannot pass for a whole one.
  void Abort() {
    error_code ignored;
    cell.set_option(tcp::socket::linger(true, 0), ignored);
    Close();
  }

  tcp::socket cell;
  tcp::socket server;
  asio::steady_timer patience;
  std::optional<WebUrl> url;
  std::vector<links::IpAddress> untried;
  std::string from_cell;
  std::string to_cell;
};

}  // namespace

// Handlers share its ownership, since they are still called after it is closed.
class Gateway::Server : public std::enable_shared_from_this<Server> {
 public:
  Server(asio::io_context& io, Fd listener)
      : acceptor_(io, tcp::v4(), listener.Release()),
        clock_(io),
        inbox_(std::make_shared<Inbox>(io)) {}

  void SetRules(GatewayRules rules) { rules_ = std::move(rules); }

  void Accept() {
    acceptor_.async_accept([self = shared_from_this()](error_code error, tcp::socket socket) {
      if (error || !self->acceptor_.is_open()) return;
      Connection& connection = self->connections_.emplace_back(std::move(socket));
      const auto is_open = [](const Connection& one) { return one.cell.is_open(); };
      const bool crowded = std::ranges::count_if(self->connections_, is_open) > kMaxOpenConnections;
      crowded ? connection.Close() : self->ReadRequest(connection);
      if (self->connections_.size() < self->links().connections + kSpareRequests) {
        self->Accept();
      } else {
        self->acceptor_.close(error);
      }
    });
  }

  void Close() {
    error_code ignored;
    closed_ = true;
    inbox_->Close();
    acceptor_.close(ignored);
    clock_.cancel();
    for (Connection& connection : connections_) connection.Close();
  }

 private:
  using Step = std::function<void(error_code, std::size_t)>;

  const links::LinkSettings& links() const { return rules_.links; }

  // A handler that does nothing once `connection` is closed. Every step is one, so nothing that
  // was under way at the seal can open a connection after it (G5).
  Step Then(Connection& connection, Step step) {
    return [self = shared_from_this(), &connection, step = std::move(step)](error_code error,
                                                                            std::size_t size) {
      if (connection.cell.is_open()) step(error, size);
    };
  }

  void Send(Connection& connection, tcp::socket& to, std::string_view bytes,
            std::function<void()> next) {
    asio::async_write(
        to, asio::buffer(bytes),
        Then(connection, [&connection, next = std::move(next)](error_code error, std::size_t) {
          error ? connection.Abort() : next();
        }));
  }

  Status Record(std::string name, const std::optional<WebUrl>& url,
                std::map<std::string, std::string> detail) const {
    if (url) {
      detail["host"] = url->host;
      detail["port"] = std::to_string(url->port);
      if (!url->tls) detail["url"] = url->text().substr(0, kMaxJournalUrlBytes);
    }
    return rules_.journal({std::move(name), std::move(detail)});
  }

  void Answer(Connection& connection, LinkStatus status, std::string_view reason) {
    connection.to_cell =
        fmt::format("HTTP/1.1 {}\r\n{}: {} {}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
                    status == LinkStatus::kFailed ? "502 Bad Gateway" : "403 Forbidden",
                    kGatewayField, Name(status), reason);
    Send(connection, connection.cell, connection.to_cell, [&connection] { connection.Close(); });
  }

  // Only the journal gets `detail`.
  void Refuse(Connection& connection, LinkStatus status, const std::string& reason,
              std::map<std::string, std::string> detail = {}) {
    detail["reason"] = reason;
    static_cast<void>(Record("refused", connection.url, std::move(detail)));  // It goes no further.
    Answer(connection, status, reason);
  }

  void Exhaust(std::string reason) {
    if (closed_ || !spent_.empty()) return;
    spent_ = std::move(reason);
    for (Connection& connection : connections_) {
      if (!connection.url || !connection.cell.is_open()) continue;
      static_cast<void>(Record("refused", connection.url, {{"reason", spent_}}));
      connection.Abort();
    }
  }

  [[nodiscard]] bool Spend(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > links().bytes) {
      Exhaust(fmt::format("the budget of {} is spent", FormatSize(links().bytes)));
    }
    return spent_.empty();
  }

  void ReadRequest(Connection& connection) {
    const Step admit = [this, &connection](error_code error, std::size_t size) {
      if (error == asio::error::not_found) {
        return Refuse(connection, LinkStatus::kRefused, "the request is too long");
      }
      if (error) return connection.Close();
      Result<WebUrl> url = links::ParseProxyRequest(connection.from_cell);
      if (!url.ok()) return Refuse(connection, LinkStatus::kRefused, url.error().message);
      connection.url = *std::move(url);
      connection.from_cell.erase(0, size);
      Admit(connection);
    };
    asio::async_read_until(connection.cell,
                           asio::dynamic_buffer(connection.from_cell, kMaxRequestBytes), "\r\n\r\n",
                           Then(connection, admit));
  }

  // Comes before the resolver, since a query can carry data out too.
  void Admit(Connection& connection) {
    const WebUrl& url = *connection.url;
    if (const Status allowed = links().Check(url.host, url.port); !allowed.ok()) {
      return Refuse(connection, LinkStatus::kRefused, allowed.error().message);
    }
    if (!spent_.empty()) return Refuse(connection, LinkStatus::kNotFollowed, spent_);
    if (admitted_ == links().connections) {
      return Refuse(connection, LinkStatus::kNotFollowed,
                    fmt::format("the budget of {} connections is spent", admitted_));
    }
    if (admitted_++ == 0) {
      clock_.expires_after(links().time);
      clock_.async_wait([self = shared_from_this()](error_code) {
        self->Exhaust(fmt::format("the budget of {} is spent", FormatDuration(self->links().time)));
      });
    }
    Resolve(connection);
  }

  void Resolve(Connection& connection) {
    if (const std::optional<links::IpAddress> literal =
            links::IpAddress::Parse(connection.url->host)) {
      return Judge(connection, std::vector{*literal});
    }
    const auto done = [inbox = inbox_, weak = weak_from_this(),
                       &connection](links::Addresses found) {
      inbox->Post([weak, &connection, found = std::move(found)] {
        const std::shared_ptr<Server> self = weak.lock();
        if (self && connection.cell.is_open()) self->Judge(connection, found);
      });
    };
    const Status begun = links::ResolveDetached(rules_.resolver, connection.url->host, done);
    if (!begun.ok()) Judge(connection, begun.error());
  }

  void Judge(Connection& connection, const links::Addresses& found) {
    const links::Addresses own = found.ok() ? links::OwnAddresses() : found.error();
    if (!own.ok()) return Refuse(connection, LinkStatus::kFailed, own.error().message);
    std::string_view objection = "no address";
    std::string address;
    for (const links::IpAddress& candidate : *found) {
      if (const auto why = links::ObjectionTo(candidate, links().allow_ranges, *own);
          !why.empty()) {
        objection = why;
        address = candidate.text();
      } else if (connection.untried.size() < kMaxAddresses) {
        connection.untried.insert(connection.untried.begin(), candidate);
      }
    }
    if (!connection.untried.empty()) return Connect(connection);
    Refuse(connection, LinkStatus::kRefused,
           fmt::format("{} leads to {}", connection.url->host, objection), {{"address", address}});
  }

  void Connect(Connection& connection) {
    const std::string address = connection.untried.back().text();
    connection.untried.pop_back();
    if (!Record("fetch", connection.url, {{"address", address}}).ok()) {
      return Answer(connection, LinkStatus::kFailed, "the host cannot record the fetch");
    }
    if (const std::size_t left = connection.untried.size(); left > 0) {
      connection.patience.expires_after(kPatienceWithAddress);
      connection.patience.async_wait(
          [self = shared_from_this(), &connection, left](error_code error) {
            if (!error && connection.untried.size() == left) connection.server.close(error);
          });
    }
    const Step connected = Then(connection, [this, &connection](error_code error, std::size_t) {
      connection.patience.cancel();
      if (!error && connection.server.is_open()) return Begin(connection);
      error_code ignored;
      connection.server.close(ignored);
      if (!connection.untried.empty()) return Connect(connection);
      Answer(connection, LinkStatus::kFailed, "cannot connect: " + error.message());
    });
    connection.server.async_connect({asio::ip::make_address(address), connection.url->port},
                                    [connected](error_code error) { connected(error, 0); });
  }

  void Begin(Connection& connection) {
    connection.untried.clear();
    if (connection.url->tls) {
      connection.to_cell = "HTTP/1.1 200 Connection established\r\n\r\n";
    } else {
      connection.from_cell = links::OriginRequest(*connection.url);
    }
    if (!Spend(connection.from_cell.size())) return;
    Send(connection, connection.server, connection.from_cell, [this, &connection] {
      Relay(connection, connection.cell, connection.from_cell,
            connection.url->tls ? &connection.server : nullptr);
    });
    Send(connection, connection.cell, connection.to_cell, [this, &connection] {
      Relay(connection, connection.server, connection.to_cell, &connection.cell);
    });
  }

  // Until either end closes. With no `to` the bytes are dropped.
  void Relay(Connection& connection, tcp::socket& from, std::string& buffer, tcp::socket* to) {
    const Step pass_on = [&, this, to](error_code error, std::size_t size) {
      if (error) return error == asio::error::eof ? connection.Close() : connection.Abort();
      if (!Spend(size)) return;
      const auto again = [&, this, to] { Relay(connection, from, buffer, to); };
      to == nullptr ? again() : Send(connection, *to, {buffer.data(), size}, again);
    };
    buffer.resize(kMaxRequestBytes);
    from.async_read_some(asio::buffer(buffer), Then(connection, pass_on));
  }

  tcp::acceptor acceptor_;
  asio::steady_timer clock_;
  std::shared_ptr<Inbox> inbox_;
  GatewayRules rules_;
  std::list<Connection> connections_;
  std::size_t admitted_ = 0;
  std::size_t bytes_ = 0;
  std::string spent_;  // Which budget has ended all fetching, if one has.
  bool closed_ = false;
};

Gateway::Gateway(asio::io_context& io, Fd listener)
    : server_(std::make_shared<Server>(io, std::move(listener))) {
  server_->Accept();
}

Gateway::~Gateway() { server_->Close(); }

void Gateway::SetRules(GatewayRules rules) { server_->SetRules(std::move(rules)); }

}  // namespace mailcell::sandbox
