#include "approval/web/credentials.h"

#include <sodium.h>

#include <algorithm>
#include <array>

#include "base/crypto.h"
#include "base/text.h"

namespace mailcell::approval::web {
namespace {

constexpr std::size_t kMaxNameBytes = 32;
constexpr std::size_t kMinPasswordBytes = 10;
constexpr std::size_t kMaxPasswordBytes = 1024;
constexpr Duration kThrottleWindow = std::chrono::minutes(15);

struct Allowance {
  std::string key;
  std::int64_t failures = 0;
};

std::array<Allowance, 3> AllowancesOf(const std::string& name, const std::string& client) {
  return {{{DigestOfParts({name, client}), 5},
           {DigestOfParts({"client", "", client}), 30},
           {DigestOfParts({name}), 100}}};
}

}  // namespace

Status CheckAccountName(std::string_view name) {
  const auto is_plain = [](char c) {
    return (IsAlnum(c) && c == ToLower(c)) || c == '.' || c == '_' || c == '-';
  };
  if (name.empty() || name.size() > kMaxNameBytes || !IsAlpha(name.front()) ||
      !std::ranges::all_of(name, is_plain)) {
    return Fail(Code::kUsage,
                R"("{}" cannot be an account's name: take up to {} lower-case letters, digits, )"
                "dots, hyphens and underscores, beginning with a letter",
                name, kMaxNameBytes);
  }
  return {};
}

Result<std::string> HashPassword(std::string_view password) {
  if (password.size() < kMinPasswordBytes || password.size() > kMaxPasswordBytes) {
    return Fail(Code::kUsage, "a password has from {} to {} bytes", kMinPasswordBytes,
                kMaxPasswordBytes);
  }
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (sodium_init() < 0 ||
      crypto_pwhash_str_alg(hash.data(), password.data(), password.size(),
                            crypto_pwhash_OPSLIMIT_MODERATE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    return SystemError("hash the password");
  }
  return std::string(hash.data());
}

bool PasswordMatches(const std::string& hash, std::string_view password) {
  return sodium_init() >= 0 &&
         crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

std::string NewToken() { return Sha256Hex(RandomBytes(32)); }

std::string CsrfTokenFor(std::string_view cookie) { return DigestOfParts({"csrf", cookie}); }

bool TokensMatch(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::optional<Duration> LoginThrottle::Admit(const std::string& name, const std::string& client,
                                             Timestamp now) {
  const std::array<Allowance, 3> allowances = AllowancesOf(name, client);
  const std::scoped_lock lock(mutex_);
  std::erase_if(tallies_, [&](const auto& entry) { return entry.second.until <= now; });
  for (const Allowance& allowance : allowances) {
    const auto found = tallies_.find(allowance.key);
    if (found != tallies_.end() && found->second.failures >= allowance.failures) {
      return found->second.until - now;
    }
  }
  for (const Allowance& allowance : allowances) {
    ++tallies_.try_emplace(allowance.key, Tally{0, now + kThrottleWindow}).first->second.failures;
  }
  return std::nullopt;
}

void LoginThrottle::Succeeded(const std::string& name, const std::string& client) {
  const std::array<Allowance, 3> allowances = AllowancesOf(name, client);
  const std::scoped_lock lock(mutex_);
  tallies_.erase(allowances.front().key);
  // Only this attempt is forgiven, or a good account would pay for guesses at others.
  for (const Allowance& allowance : allowances) {
    if (const auto found = tallies_.find(allowance.key); found != tallies_.end()) {
      --found->second.failures;
    }
  }
}

}  // namespace mailcell::approval::web
