// What the tests of the dispatcher's executors share.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/site.h"

namespace mailcell {

inline constexpr const char* kWebhookKey = "twenty-four bytes of key!";

// Empty once the other side has hung up.
std::string ReadSome(const Fd& socket);
std::string HttpAnswer(int status, std::string_view fields = {});
// Of a mail, a MIME part or an HTTP request.
std::string FieldOf(std::string_view message, std::string_view name);
std::string BodyOf(std::string_view message);

// Gives one of `answers` to each request, and 200 after those. An empty one hangs up.
class Webhook {
 public:
  explicit Webhook(std::vector<std::string> answers = {});
  std::string url() const;
  std::vector<std::string> requests();

 private:
  std::mutex mutex_;
  std::vector<std::string> requests_;
  std::unique_ptr<host::Listener> server_;
};

// A site whose messages are triaged by the test, so that it needs no cell.
class Executors : public testing::Test {
 protected:
  Executors();

  // Declares the action "act", with these keys for its executor.
  void Declare(const std::string& executor);
  static std::string WebhookKeys(const std::string& url);
  void Start();
  // Starts another dispatcher beside the site's own.
  Process StartSecondDispatcher();

  // These return the message's id. It is at revision 1.
  std::string Drafted(const std::string& mail = MailAbout("Order"));
  std::string Proposed(const std::string& mail = MailAbout("Order"),
                       const std::string& note = "it is late");
  std::string ApprovedReply();
  std::string ApprovedAction();
  // Waits until the action, or the reply if there is none, has ended in any way.
  storage::Proposal Ended(const std::string& id);
  std::vector<std::string> Events(const std::string& id);
  // What the configuration is refused for.
  std::string Fault();
  // The mail that the site's sendmail has been given.
  std::vector<std::string> Sent() const;

  Site site;
};

}  // namespace mailcell
