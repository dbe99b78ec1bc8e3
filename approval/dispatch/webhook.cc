#include "approval/dispatch/webhook.h"

#include <sodium.h>

#include <algorithm>

#include "base/host/http.h"
#include "base/host/secret.h"
#include "base/mail/transfer_encoding.h"

namespace mailcell::approval::dispatch {
namespace {

constexpr std::string_view kSecretPrefix = "whsec_";
constexpr std::size_t kMinKeyBytes = 24;

std::string HmacSha256(std::string_view key, std::string_view text) {
  crypto_auth_hmacsha256_state state{};
  crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(key.data()),
                              key.size());
  crypto_auth_hmacsha256_update(&state, reinterpret_cast<const unsigned char*>(text.data()),
                                text.size());
  std::string mac(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256_final(&state, reinterpret_cast<unsigned char*>(mac.data()));
  return mac;
}

SendOutcome OutcomeOf(int status) {
  if (status >= 200 && status < 300) return SendOutcome::kSent;
  // These turn a request away before it is handled.
  if (status == 425 || status == 429) return SendOutcome::kTryLater;
  // Proxies and frameworks give up with 408, 499 or 503 while the handler carries on, and may add
  // Retry-After to any of them. 302 and 303 are how many answer a form.
  const bool may_have_acted = status < 200 || status == 302 || status == 303 || status == 408 ||
                              status == 499 || status >= 500;
  return may_have_acted ? SendOutcome::kUnknown : SendOutcome::kRefused;
}

}  // namespace

Result<std::string> ReadWebhookKey(const std::string& secret_file) {
  ASSIGN_OR_RETURN(const std::string line, host::ReadSecret(secret_file));
  std::string_view text = Trim(line);
  if (text.starts_with(kSecretPrefix)) text.remove_prefix(kSecretPrefix.size());
  std::string key = mail::DecodeBase64(text);
  const auto in_alphabet = [](char c) { return IsAlnum(c) || c == '+' || c == '/' || c == '='; };
  if (key.size() < kMinKeyBytes || !std::ranges::all_of(text, in_alphabet)) {
    return Fail(Code::kMalformed, "{} must hold whsec_ and the base64 of at least {} random bytes",
                secret_file, kMinKeyBytes);
  }
  return key;
}

std::string DescribeWebhook(const WebhookSettings& webhook) {
  const std::string& url = webhook.url;
  const std::size_t host = url.find("://");
  return "the webhook at " +
         url.substr(0, url.find_first_of("/?#", host == std::string::npos ? 0 : host + 3));
}

SendResult PostWebhook(const WebhookSettings& webhook, const std::string& id,
                       const std::string& json, Duration timeout) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(Now().time_since_epoch()).count();
  host::HttpRequest request{
      .url = webhook.url,
      .headers = {"Content-Type: application/json", "Idempotency-Key: " + id, "webhook-id: " + id,
                  fmt::format("webhook-timestamp: {}", seconds)},
      .body = json,
      .ca_file = webhook.ca_file,
      .deadline = DeadlineAfter(timeout)};
  if (!webhook.secret_file.empty()) {
    const Result<std::string> key = ReadWebhookKey(webhook.secret_file);
    if (!key.ok()) return {SendOutcome::kTryLater, key.error().message};
    request.headers.push_back(
        "webhook-signature: v1," +
        mail::EncodeBase64(HmacSha256(*key, fmt::format("{}.{}.{}", id, seconds, json))));
  }
  const Result<host::HttpResponse> response = host::SendHttp(request);
  if (!response.ok()) {
    const bool unsent = response.error().code == Code::kBusy;
    return {unsent ? SendOutcome::kTryLater : SendOutcome::kUnknown,
            fmt::format("{} {}: {}", DescribeWebhook(webhook),
                        unsent ? "was not reached" : "did not answer", response.error().message)};
  }
  const std::string said = host::Excerpt(response->body);
  return {OutcomeOf(response->status),
          fmt::format("{} answered {}{}{}", DescribeWebhook(webhook), response->status,
                      said.empty() ? "" : ": ", said),
          host::RetryAfter(*response).value_or(Duration())};
}

}  // namespace mailcell::approval::dispatch
