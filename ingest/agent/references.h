// Finds order, invoice and tracking numbers. A number counts only where the text says what it
// is, so a phone number, a date or a postcode does not.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::ingest::agent {

// Each list holds different values in the order of the text. A value is at most 40 ASCII letters,
// digits, `-`, `_` and `/`, so it is safe in a draft.
struct References {
  std::vector<std::string> orders;
  std::vector<std::string> invoices;
  std::vector<std::string> tracking;
};

References FindReferences(std::string_view text);

}  // namespace mailcell::ingest::agent
