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

}  // namespace mailcell::approval::web
