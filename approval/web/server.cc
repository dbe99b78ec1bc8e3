#include "approval/web/server.h"

#include <array>
#include <atomic>
#include <csignal>
#include <memory>
#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "base/host/liveness.h"
#include "base/log.h"
#include "base/text.h"

namespace mailcell::approval::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t kMaxConnections = 128;
constexpr std::size_t kWorkers = 4;
constexpr std::size_t kMaxSlowRequests = 16;
constexpr std::uint32_t kMaxHeadBytes = 16 << 10;
constexpr std::uint64_t kMaxFormBytes = 1 << 20;
constexpr std::uint64_t kMaxUploadBytes = 16 << 20;
constexpr Duration kTimeForHead = std::chrono::seconds(15);
constexpr Duration kTimeForBody = std::chrono::seconds(30);
constexpr Duration kTimeForUpload = std::chrono::minutes(5);
constexpr Duration kPauseAfterFault = std::chrono::milliseconds(100);

constexpr std::array<std::pair<const char*, const char*>, 6> kGuardHeaders{{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"},
    // With no-referrer, a browser would not name our own origin in a POST.
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
}};

// Members go in the reverse order: the pools' jobs hold connections, which need the rest.
struct Shared {
  Handler* handler = nullptr;
  std::atomic<std::size_t> connections = 0;
  std::size_t slow_requests = 0;
  asio::io_context loop{1};
  asio::thread_pool workers{kWorkers};
  asio::thread_pool slow_worker{1};
};

// An IPv4 client of an IPv6 socket keeps its usual spelling.
std::string TextOf(const asio::ip::address& address) {
  const bool mapped = address.is_v6() && address.to_v6().is_v4_mapped();
  return mapped ? make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string()
                : address.to_string();
}

// Serves one request at a time, so the limit on connections also bounds the pools' queues.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Shared& shared, tcp::socket socket)
      : shared_(&shared), socket_(std::move(socket)), timer_(shared.loop) {
    ++shared_->connections;
  }
  ~Connection() { --shared_->connections; }

  void ReadHead() {
    parser_.emplace();
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(kMaxUploadBytes);
    request_ = {};
    CloseAfter(kTimeForHead);
    http::async_read_header(socket_, buffer_, *parser_, Then(&Connection::OnHead));
  }

 private:
  // One type for every completion, so that the library's templates are compiled once.
  struct Step {
    std::shared_ptr<Connection> self;
    void (Connection::*next)(error_code) = nullptr;
    void operator()(error_code error, std::size_t /*bytes*/) const { ((*self).*next)(error); }
  };
  Step Then(void (Connection::*next)(error_code)) { return {shared_from_this(), next}; }

  void CloseAfter(Duration time) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      if (const auto self = weak.lock(); self && !error) self->socket_.close(error);
    });
  }

  // Runs `work` on the pool, and then `after` on the loop.
  void Offload(asio::thread_pool& pool, std::function<void()> work, std::function<void()> after) {
    timer_.cancel();
    asio::post(pool, [self = shared_from_this(), work = std::move(work),
                      after = std::move(after)]() mutable {
      try {
        work();
      } catch (const std::exception& error) {
        Log("web-fault", {{"path", self->request_.path}, {"reason", error.what()}});
        self->answer_ = PlainText(500, "Something went wrong; the service's log says what.");
      }
      asio::io_context& loop = self->shared_->loop;
      asio::post(loop, [kept = std::move(self), then = std::move(after)] { then(); });
    });
  }

  void OnHead(error_code error) {
    if (error == http::error::body_limit) return RefuseBody(kMaxUploadBytes);
    if (error == http::error::header_limit) return Refuse(431, "The header is too large.");
    if (error == http::error::end_of_stream || !socket_.is_open()) return;
    if (error) return Refuse(400, "That is not HTTP.");
    if (parser_->chunked()) return Refuse(411, "A body needs a Content-Length.");
    TakeHead();
    if (parser_->content_length().value_or(0) <= kMaxFormBytes) return ReadBody(kTimeForBody);
    may_upload_ = false;
    Offload(
        shared_->workers, [this] { may_upload_ = shared_->handler->MayUpload(request_); },
        [this] { may_upload_ ? ReadBody(kTimeForUpload) : RefuseBody(kMaxFormBytes); });
  }

  void TakeHead() {
    const auto& head = parser_->get();
    const std::string target(head.target());
    const std::size_t mark = target.find('?');
    error_code ignored;
    request_ = {.method = std::string(head.method_string()),
                .path = target.substr(0, mark),
                .query = mark == std::string::npos ? "" : target.substr(mark + 1),
                .peer = TextOf(socket_.remote_endpoint(ignored).address())};
    for (const auto& field : head) {
      const std::string name = ToLower(std::string(field.name_string()));
      std::string& value = request_.headers[name];
      if (!value.empty()) value += name == "cookie" ? "; " : ", ";
      value += std::string(field.value());
    }
  }

  void ReadBody(Duration time) {
    CloseAfter(time);
    http::async_read(socket_, buffer_, *parser_, Then(&Connection::OnBody));
  }

  void OnBody(error_code error) {
    if (error) return;
    request_.body = std::move(parser_->get().body());
    const bool slow = shared_->handler->IsSlow(request_);
    if (slow && shared_->slow_requests == kMaxSlowRequests) {
      return Refuse(503, "The desk is busy. Try again in a moment.");
    }
    if (slow) ++shared_->slow_requests;
    Offload(
        slow ? shared_->slow_worker : shared_->workers,
        [this] { answer_ = shared_->handler->Handle(request_); },
        [this, slow] {
          if (slow) --shared_->slow_requests;
          Write(parser_->keep_alive());
        });
  }

  void RefuseBody(std::uint64_t limit) {
    Refuse(413, fmt::format("A request may have {}. Nothing was changed.", FormatSize(limit)));
  }

  void Refuse(unsigned status, std::string_view text) {
    answer_ = PlainText(status, text);
    Write(false);
  }

  void Write(bool keep_alive) {
    response_ = {};
    response_.result(answer_.status);
    response_.set(http::field::content_type, answer_.type);
    for (const auto& [name, value] : kGuardHeaders) response_.set(name, value);
    for (const auto& [name, value] : answer_.headers) response_.set(name, value);
    response_.keep_alive(keep_alive);
    response_.content_length(answer_.body.size());
    if (request_.method != "HEAD") response_.body() = std::move(answer_.body);
    CloseAfter(kTimeForBody);
    http::async_write(socket_, response_, Then(&Connection::OnWritten));
  }

  void OnWritten(error_code error) {
    if (error) return;
    if (response_.keep_alive()) return ReadHead();
    socket_.shutdown(tcp::socket::shutdown_send, error);
    Drain(error);
  }

  // Closing with input unread would reset the connection, and the client might lose the answer.
  void Drain(error_code error) {
    if (error) return;
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kMaxHeadBytes), Then(&Connection::Drain));
  }

  Shared* shared_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  bool may_upload_ = false;
  Response answer_;
  http::response<http::string_body> response_;
};

class Listener {
 public:
  explicit Listener(Shared& shared)
      : shared_(&shared), acceptor_(shared.loop), pause_(shared.loop) {}

  Status Listen(const WebSettings& settings) {
    error_code error;
    const tcp::endpoint endpoint(asio::ip::make_address(settings.address, error), settings.port);
    if (!error) acceptor_.open(endpoint.protocol(), error);
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(endpoint, error);
    if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    if (error) {
      return Fail(Code::kFailed, "cannot listen on port {} of {}: {}", settings.port,
                  settings.address, error.message());
    }
    Accept();
    return {};
  }

 private:
  // Past the limit, clients wait in the kernel's queue.
  void Accept() {
    if (shared_->connections >= kMaxConnections) return AcceptLater();
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error) return AcceptLater();
      socket.set_option(tcp::no_delay(true), error);
      std::make_shared<Connection>(*shared_, std::move(socket))->ReadHead();
      Accept();
    });
  }

  void AcceptLater() {
    pause_.expires_after(kPauseAfterFault);
    pause_.async_wait([this](error_code /*cancelled*/) { Accept(); });
  }

  Shared* shared_;
  tcp::acceptor acceptor_;
  asio::steady_timer pause_;
};

}  // namespace

Status ServeHttp(const WebSettings& settings, Handler& handler,
                 const std::function<void()>& on_ready) {
  Shared shared{.handler = &handler};
  Listener listener(shared);
  RETURN_IF_ERROR(listener.Listen(settings));
  asio::signal_set signals(shared.loop, SIGTERM, SIGINT);
  signals.async_wait([&](error_code /*cancelled*/, int /*signal*/) { shared.loop.stop(); });
  const host::LivenessCheck alive(
      [&](host::LivenessCheck::Answer answer) { asio::post(shared.loop, answer); });
  on_ready();
  shared.loop.run();
  return {};
}

}  // namespace mailcell::approval::web
