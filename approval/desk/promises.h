// Finds where a draft tells the customer that money is coming back. It knows the usual wordings in
// English, German, French, Spanish, Italian, Portuguese and Dutch.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mailcell::approval::inline desk {

struct RefundPromise {
  std::string sentence;
  std::vector<std::int64_t> amounts;  // In hundredths. From the next sentence if this has none.
  bool past = false;                  // It could be telling of an earlier refund.
};

// Passes over quoted lines, questions, and what is denied or left open.
std::vector<RefundPromise> FindRefundPromises(std::string_view draft);

// Whether a name, such as an action's or a column's, is about refunds.
bool SpeaksOfRefunds(std::string_view name);
// "1,234.50", "1.234,50" or "42", in hundredths.
std::optional<std::int64_t> ParseHundredths(std::string_view number);

}  // namespace mailcell::approval::inline desk
