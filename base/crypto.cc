#include "base/crypto.h"

#include <sodium.h>

#include <cstdlib>

#include <fmt/core.h>

namespace mailcell {
namespace {

const unsigned char* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string Hex(std::string_view bytes) {
  std::string hex(2 * bytes.size() + 1, '\0');
  sodium_bin2hex(hex.data(), hex.size(), Unsigned(bytes), bytes.size());
  hex.pop_back();
  return hex;
}

class Sha256 {
 public:
  Sha256() { crypto_hash_sha256_init(&state_); }
  void Add(std::string_view bytes) {
    crypto_hash_sha256_update(&state_, Unsigned(bytes), bytes.size());
  }
  std::string FinishAsHex() {
    std::string digest(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256_final(&state_, reinterpret_cast<unsigned char*>(digest.data()));
    return Hex(digest);
  }

 private:
  crypto_hash_sha256_state state_{};
};

}  // namespace

std::string Sha256Hex(std::string_view bytes) {
  Sha256 hash;
  hash.Add(bytes);
  return hash.FinishAsHex();
}

std::string DigestOfParts(std::initializer_list<std::string_view> parts) {
  Sha256 hash;
  for (const std::string_view part : parts) {
    hash.Add(fmt::format("{}:", part.size()));
    hash.Add(part);
  }
  return hash.FinishAsHex();
}

std::string RandomBytes(std::size_t size) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) std::abort();
  std::string bytes(size, '\0');
  randombytes_buf(bytes.data(), size);
  return bytes;
}

std::string NewId() { return Hex(RandomBytes(8)); }

}  // namespace mailcell
