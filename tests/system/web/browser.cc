#include "tests/system/web/browser.h"

#include <csignal>

#include <nlohmann/json.hpp>

#include "base/host/http.h"
#include "tests/support/site.h"

namespace mailcell {
namespace {

constexpr Duration kPatience = std::chrono::seconds(120);

Json Capabilities(Browser::Scripts scripts) {
  Json options;
  // Its own sandbox refuses root. No name resolves, so it reaches nothing but the test's desk.
  options["args"] = {"--headless",
                     "--no-sandbox",
                     "--disable-gpu",
                     "--disable-dev-shm-usage",
                     "--no-proxy-server",
                     "--disable-component-update",
                     "--window-size=1280,900",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"};
  if (scripts == Browser::Scripts::kOff) {
    options["prefs"]["profile.managed_default_content_settings.javascript"] = 2;
  }
  Json body;
  body["capabilities"]["alwaysMatch"]["goog:chromeOptions"] = options;
  body["capabilities"]["alwaysMatch"]["timeouts"]["implicit"] = kPatience.count() / 2;
  return body;
}

}  // namespace

Browser::Browser(Scripts scripts) : folder_(Must(TemporaryDirectory::Make("/tmp"))) {
  const int port = ReservePort();
  url_ = fmt::format("http://127.0.0.1:{}", port);
  driver_.emplace(
      Must(Process::Start({.argv = {"env", "HOME=" + folder_.path(), "TMPDIR=" + folder_.path(),
                                    "chromedriver", fmt::format("--port={}", port)},
                           .fds = {-1, -1, -1},
                           .own_process_group = true})));
  WaitFor("chromedriver", [&] {
    if (driver_->WaitUntil(Deadline())) throw std::runtime_error("chromedriver did not start");
    return host::SendHttp({.url = url_ + "/status", .deadline = DeadlineAfter(kPatience)}).ok();
  });
  url_ += "/session/" + Post("/session", Capabilities(scripts)).at("sessionId").get<std::string>();
}

// The browser is in the driver's process group.
Browser::~Browser() { kill(-driver_->pid(), SIGKILL); }

Json Browser::Call(const std::string& path, const Json* body) {
  const host::HttpResponse response =
      Must(host::SendHttp({.url = url_ + path,
                           .headers = {"Content-Type: application/json"},
                           .body = body != nullptr ? std::optional(DumpJson(*body)) : std::nullopt,
                           .deadline = DeadlineAfter(kPatience)}));
  Json value = Must(ParseJson(response.body)).at("value");
  if (response.status != 200) throw std::runtime_error(value.at("message").get<std::string>());
  return value;
}

Json Browser::Post(const std::string& path, const Json& body) { return Call(path, &body); }

std::string Browser::Find(const std::string& selector) {
  const Json found = Post("/element", {{"using", "css selector"}, {"value", selector}});
  return "/element/" + found.front().get<std::string>();
}

void Browser::Go(const std::string& url) { Post("/url", {{"url", url}}); }
void Browser::Click(const std::string& selector) {
  Post(Find(selector) + "/click", Json::object());
}
void Browser::Clear(const std::string& selector) {
  Post(Find(selector) + "/clear", Json::object());
}

void Browser::Type(const std::string& selector, const std::string& keys) {
  Post(Find(selector) + "/value", {{"text", keys}});
}

std::string Browser::Text(const std::string& selector) {
  return Call(Find(selector) + "/text", nullptr).get<std::string>();
}

std::string Browser::Value(const std::string& selector) {
  return Call(Find(selector) + "/property/value", nullptr).get<std::string>();
}

void Browser::Press(const std::string& key) {
  Json keyboard{{"type", "key"}, {"id", "keyboard"}};
  for (const char* type : {"keyDown", "keyUp"}) {
    keyboard["actions"].push_back({{"type", type}, {"value", key}});
  }
  Post("/actions", {{"actions", Json::array({keyboard})}});
}

std::string Browser::Evaluate(const std::string& expression) {
  const std::string script = fmt::format("return String({})", expression);
  return Post("/execute/sync", {{"script", script}, {"args", Json::array()}}).get<std::string>();
}

}  // namespace mailcell
