#include "tests/system/released/desk_login.h"

#include <csignal>
#include <memory>
#include <stdexcept>

#include <curl/curl.h>
#include <fmt/core.h>

#include "base/text.h"
#include "tests/support/smtp.h"

namespace mailcell::released {
namespace {

std::string FreeAddress() { return fmt::format("127.0.0.1:{}", ReservePort()); }

// Keeps cookies, and follows no redirection.
class Visitor {
 public:
  explicit Visitor(const std::string& address, const std::string& cookie = {})
      : site_("http://" + address) {
    curl_easy_setopt(curl_.get(), CURLOPT_PROXY, "");
    curl_easy_setopt(curl_.get(), CURLOPT_TIMEOUT, 60L);
    curl_easy_setopt(curl_.get(), CURLOPT_COOKIEFILE, "");
    if (!cookie.empty()) curl_easy_setopt(curl_.get(), CURLOPT_COOKIE, cookie.c_str());
    curl_easy_setopt(curl_.get(), CURLOPT_WRITEFUNCTION, Append);
  }

  std::string Get(const std::string& path) {
    curl_easy_setopt(curl_.get(), CURLOPT_HTTPGET, 1L);
    return Perform(path);
  }

  void Post(const std::string& path, const std::string& form) {
    curl_easy_setopt(curl_.get(), CURLOPT_COPYPOSTFIELDS, form.c_str());
    Perform(path);
  }

  bool SeesTheQueue() { return Contains(Get("/"), "/message/"); }

 private:
  static std::size_t Append(char* bytes, std::size_t /*one*/, std::size_t count, void* page) {
    static_cast<std::string*>(page)->append(bytes, count);
    return count;
  }

  std::string Perform(const std::string& path) {
    std::string page;
    curl_easy_setopt(curl_.get(), CURLOPT_URL, (site_ + path).c_str());
    curl_easy_setopt(curl_.get(), CURLOPT_WRITEDATA, &page);
    if (const CURLcode code = curl_easy_perform(curl_.get()); code != CURLE_OK)
      throw std::runtime_error(curl_easy_strerror(code));
    return page;
  }

  std::string site_;
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

std::string CsrfTokenIn(const std::string& page) {
  constexpr std::string_view kBefore = R"(name="csrf" value=")";
  const std::size_t found = page.find(kBefore);
  if (found == std::string::npos) throw std::runtime_error("there is no form in " + page);
  const std::size_t start = found + kBefore.size();
  return page.substr(start, page.find('"', start) - start);
}

}  // namespace

DeskLogin::DeskLogin(const ReleasedHost& host)
    : address_(FreeAddress()),
      service_(host.Serve("web", "review", fmt::format("[web]\nlisten = '{}'\n", address_))) {}

DeskLogin::~DeskLogin() {
  service_.Signal(SIGTERM);
  service_.Wait();
}

bool DeskLogin::AdmitsPassword(const std::string& name, const std::string& password) const {
  Visitor visitor(address_);
  visitor.Post("/login",
               fmt::format("csrf={}&name={}&password={}", CsrfTokenIn(visitor.Get("/login")), name,
                           ReplaceAll(password, " ", "+")));
  return visitor.SeesTheQueue();
}

bool DeskLogin::AdmitsSession(const std::string& token) const {
  return Visitor(address_, "mailcell_session=" + token).SeesTheQueue();
}

}  // namespace mailcell::released
