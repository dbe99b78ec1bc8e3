// Text outside ASCII in header fields (RFC 2047).
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace mailcell::mail {

// Gives valid UTF-8 for `bytes`. `charset` is the sender's label, and empty for raw header text.
using CharsetDecoder = std::function<std::string(std::string_view charset, std::string_view bytes)>;

// The host's decoder: UTF-8, or else Windows-1252. Real converters have had memory faults, so
// only a cell runs them on a sender's bytes.
std::string DecodeWithoutConverters(std::string_view charset, std::string_view bytes);

// Neighbouring words of one charset are decoded together, since senders split characters and
// shift states across them. The result may hold control characters.
std::string DecodeEncodedWords(std::string_view value, const CharsetDecoder& decode);

// The length of the encoded word that `text` begins with, or 0.
std::size_t EncodedWordLength(std::string_view text);

// UTF-8 as encoded words of whole characters, separated by spaces at which a line may be folded.
std::string EncodeWords(std::string_view text);

}  // namespace mailcell::mail
