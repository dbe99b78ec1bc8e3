// The gateway, with the test in the place of a guest that heeds no policy. Every name resolves to
// the test's own servers.

#include "sandbox/gateway.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <future>

#include <boost/asio/io_context.hpp>

#include "base/text.h"
#include "tests/support/site.h"
#include "tests/system/cells/link_server.h"

namespace mailcell::sandbox::links {
namespace {

using namespace std::literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Gateways : public testing::Test {
 protected:
  Gateways() {
    server.Serve("/", Page("hello"));
    rules.links.allow = {"*.carrier.test", "127.0.0.1"};
    rules.links.allow_ranges = {*IpRange::Parse("127.0.0.1")};
    rules.links.ports = {static_cast<std::uint16_t>(server.port())};
    rules.resolver = [this](const std::string&) -> Addresses {
      ++resolved;
      return std::vector{*IpAddress::Parse("127.0.0.1")};
    };
    rules.journal = [this](const host::Event& event) {
      events.push_back(event);
      return Status();
    };
    Fd listener = Must(host::ListenOnLoopback());
    port_ = host::PortOf(listener);
    gateway.emplace(io_, std::move(listener));
  }

  void RunUntil(std::string_view what, const std::function<bool()>& condition) {
    WaitFor(what, [&] {
      io_.restart();
      io_.run_for(2ms);
      return condition();
    });
  }

  // Not valid if the gateway no longer listens.
  Fd Send(std::string_view request) {
    if (gateway) gateway->SetRules(rules);
    Fd client(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{
        AF_INET, htons(static_cast<std::uint16_t>(port_)), {htonl(INADDR_LOOPBACK)}};
    if (connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      return {};
    Must(WriteAll(client.get(), request));
    return client;
  }

  // All that comes, and "<reset>" if it ends so.
  std::string AnswerTo(const Fd& client) {
    std::string answer;
    RunUntil("the answer's end", [&] {
      std::array<char, 4096> buffer{};
      ssize_t size = 0;
      while ((size = recv(client.get(), buffer.data(), buffer.size(), MSG_DONTWAIT)) > 0) {
        answer.append(buffer.data(), static_cast<std::size_t>(size));
      }
      if (size < 0 && errno == ECONNRESET) answer += "<reset>";
      return size == 0 || errno != EAGAIN;
    });
    return answer;
  }

  std::string Request(std::string_view host, std::string_view target = "/") const {
    return fmt::format("GET http://{}:{}{} HTTP/1.1\r\n\r\n", host, server.port(), target);
  }
  std::string Tunnel(std::string_view host, std::string_view target = "/") const {
    return fmt::format("CONNECT {}:{} HTTP/1.1\r\n\r\nGET {} HTTP/1.1\r\n\r\n", host, server.port(),
                       target);
  }
  std::string Ask(std::string_view request) { return AnswerTo(Send(request)); }

 private:
  boost::asio::io_context io_;
  int port_ = 0;

 protected:
  LinkServer server;
  GatewayRules rules;
  std::atomic<int> resolved = 0;
  std::vector<host::Event> events;
  std::optional<Gateway> gateway;
};

TEST_F(Gateways, ResolvesOnceAndRecordsTheAddress) {
  EXPECT_EQ(Ask(Request("www.carrier.test")), Page("hello"));
  EXPECT_THAT(Ask(Tunnel("www.carrier.test")),
              AllOf(HasSubstr("200 Connection"), EndsWith("hello")));
  EXPECT_EQ(resolved, 2);
  ASSERT_THAT(events, SizeIs(2));
  EXPECT_EQ(events[0].name, "fetch");
  EXPECT_EQ(events[0].detail.at("address"), "127.0.0.1");
  EXPECT_EQ(events[1].detail.at("host"), "www.carrier.test");
}

TEST_F(Gateways, DoesNotEvenResolveWhatIsNotAllowed) {
  EXPECT_THAT(Ask(Request("other.test")), HasSubstr("refused other.test is not in links.allow"));
  EXPECT_THAT(Ask(Tunnel("other.test")), HasSubstr("403"));
  EXPECT_THAT(Ask(ReplaceAll(Request("a.carrier.test"), "GET", "POST")), HasSubstr("403"));
  EXPECT_THAT(Ask(std::string(16 << 10, 'x')), HasSubstr("too long"));
  rules.links.ports = {};
  EXPECT_THAT(Ask(Tunnel("a.carrier.test")), HasSubstr("links.ports"));
  EXPECT_EQ(resolved, 0);
  EXPECT_THAT(server.Targets(), IsEmpty());
  EXPECT_THAT(events,
              AllOf(SizeIs(5), testing::Each(testing::Field(&host::Event::name, "refused"))));
}

TEST_F(Gateways, AnAllowedNameDoesNotOpenItsAddress) {
  rules.links.allow = {"*"};
  rules.links.allow_ranges = {};
  for (const char* host : {"a.carrier.test", "127.0.0.1", "2130706433", "[::ffff:7f00:1]"}) {
    EXPECT_THAT(Ask(Request(host)), HasSubstr("leads to a loopback address")) << host;
    EXPECT_THAT(Ask(Tunnel(host)), HasSubstr("leads to a loopback address")) << host;
  }
  EXPECT_THAT(server.Targets(), IsEmpty());
}

TEST_F(Gateways, NothingIsFetchedThatCannotBeRecorded) {
  rules.journal = [](const host::Event&) { return Fail(Code::kFailed, "the disk is full"); };
  EXPECT_THAT(Ask(Request("127.0.0.1")), HasSubstr("cannot record"));
  EXPECT_THAT(server.Targets(), IsEmpty());
}

TEST_F(Gateways, BoundsConnectionsAndTheJournal) {
  rules.links.connections = 2;
  for (int i = 0; i < 30; ++i) {
    if (const Fd client = Send(Request("127.0.0.1")); client.valid()) AnswerTo(client);
  }
  EXPECT_THAT(server.Targets(), SizeIs(2));
  EXPECT_THAT(events, SizeIs(18));
}

TEST_F(Gateways, BoundsOpenConnections) {
  std::array<Fd, 8> idle;
  for (Fd& client : idle) client = Send("");
  EXPECT_THAT(Ask(Request("127.0.0.1")), testing::Not(HasSubstr("hello")));
  Must(WriteAll(idle.back().get(), Request("127.0.0.1")));
  EXPECT_EQ(AnswerTo(idle.back()), Page("hello"));
}

TEST_F(Gateways, BoundsBytesAcrossConnections) {
  rules.links.bytes = 30'000;
  server.Serve("/big", Page(std::string(20'000, 'x')));
  EXPECT_THAT(Ask(Request("127.0.0.1", "/big")), EndsWith("x"));
  EXPECT_THAT(Ask(Tunnel("127.0.0.1", "/big")),
              AllOf(EndsWith("<reset>"), SizeIs(testing::Le(10'000))));
  EXPECT_THAT(Ask(Request("127.0.0.1")), HasSubstr("not_followed the budget"));
  EXPECT_THAT(server.Targets(), SizeIs(2));
}

TEST_F(Gateways, BoundsTime) {
  rules.links.time = 300ms;
  server.Stall("/slow", Page("a start"));
  EXPECT_THAT(Ask(Request("127.0.0.1", "/slow")), EndsWith("<reset>"));
  EXPECT_THAT(Ask(Request("127.0.0.1")), HasSubstr("the budget of 300ms is spent"));
}

TEST_F(Gateways, G5_ClosingEndsEveryConnectionToAServer) {
  server.Stall("/slow", "");
  const std::array clients{Send(Request("127.0.0.1", "/slow")), Send(Tunnel("127.0.0.1", "/slow"))};
  RunUntil("both requests", [&] { return server.Targets() == std::vector{"/slow"s, "/slow"s}; });
  gateway.reset();
  WaitFor("the server to be left", [&] { return server.open_connections() == 0; });
  EXPECT_FALSE(Send(Request("127.0.0.1")).valid());
}

TEST_F(Gateways, G5_ASlowNameHoldsUpNothingAndItsAnswerComesTooLate) {
  std::promise<void> release;
  auto in_use = std::make_shared<int>();
  const std::weak_ptr<int> watch = in_use;
  rules.resolver = [quick = rules.resolver, released = release.get_future().share(),
                    in_use = std::move(in_use)](const std::string& name) {
    Addresses found = quick(name);
    released.wait();
    return found;
  };
  const Fd waiting = Send(Request("slow.carrier.test", "/late"));
  RunUntil("the query", [&] { return resolved == 1; });
  EXPECT_EQ(Ask(Request("127.0.0.1")), Page("hello"));
  gateway.reset();
  rules = {};
  release.set_value();
  RunUntil("the resolver's thread to end", [&] { return watch.expired(); });
  EXPECT_EQ(AnswerTo(waiting), "");
  EXPECT_THAT(server.Targets(), ElementsAre("/"));
}

}  // namespace
}  // namespace mailcell::sandbox::links
