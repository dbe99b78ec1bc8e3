#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ingest/extract/extraction.h"

namespace mailcell::ingest::extract::archive {

// Each costs a trial on every protected file.
inline constexpr std::size_t kMaxPasswords = 32;

// What stands near a word for "password" in a message, likeliest first.
std::vector<std::string> OfferedPasswords(std::string_view subject, std::string_view body);

// Offers those to the files that are read while it lives, before the passwords of any message
// around this one.
class PasswordScope {
 public:
  PasswordScope(std::string_view subject, std::string_view body, Extraction& extraction);
  PasswordScope(const PasswordScope&) = delete;
  PasswordScope& operator=(const PasswordScope&) = delete;
  ~PasswordScope() { extraction_.set_passwords(std::move(outer_)); }

 private:
  Extraction& extraction_;
  std::vector<std::string> outer_;
};

}  // namespace mailcell::ingest::extract::archive
