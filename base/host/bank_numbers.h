// Card and bank account numbers in running text, however they are grouped.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace mailcell::host {

struct GroupedNumber {
  std::string symbols;     // Without the separators.
  std::size_t length = 0;  // In the text.
};

// The number that `text` begins with, if its check digits are right.
std::optional<GroupedNumber> CardAt(std::string_view text);
std::optional<GroupedNumber> IbanAt(std::string_view text);

// IBANs, in capitals, and numbers that are called an account's near words such as "sort code".
std::set<std::string> FindBankAccounts(std::string_view text);

}  // namespace mailcell::host
