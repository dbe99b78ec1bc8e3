#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::ingest::agent {

// The different sums of money in `text`, each as first written: "$42.00", "1.234,50 €", "EUR 42".
// A number with no currency beside it is not one.
std::vector<std::string> FindAmounts(std::string_view text);

// The same, from the lines of a receipt or an invoice that state its total.
std::vector<std::string> FindTotals(std::string_view text);

}  // namespace mailcell::ingest::agent
