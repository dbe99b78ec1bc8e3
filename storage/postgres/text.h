// Text as PostgreSQL can take it. Only storage/ includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mailcell::storage::postgres {

// Its text holds no NUL and only UTF-8, but an envelope may hold anything (G1). Each such byte is
// stored as two noncharacters, from U+FDD0 and from U+FDE0, and so is each byte of one of those.
bool NeedsEscapes(std::string_view text);
std::string EscapeText(std::string_view text);
std::string UnescapeText(std::string_view text);
// With U+FFFD for all that would be escaped, so that the server sees the bytes that we do.
std::string WithoutEscapes(std::string_view text);

// The runs of letters and digits, in lower case and without accents, with a space between two.
std::string FoldWords(std::string_view text);
// Each of `words` folded, on a line of its own.
std::string FoldSearch(const std::vector<std::string_view>& words);

// "?1" becomes "$1".
std::string WithPostgresParameters(std::string_view sql);
// Gives a migration's TEXT, INTEGER and BLOB the meaning that they have in SQLite.
std::string WithPostgresTypes(std::string_view script);

}  // namespace mailcell::storage::postgres
