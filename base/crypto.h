// Digests, random bytes and the ids made from them.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace mailcell {

std::string Sha256Hex(std::string_view bytes);
// The SHA-256 of several values, each with its length, so that no two lists share a digest.
std::string DigestOfParts(std::initializer_list<std::string_view> parts);

// Straight from the kernel, with no state in this process for a snapshot to copy.
std::string RandomBytes(std::size_t size);
// Sixteen random hexadecimal digits. Ids are not secrets; being random, short prefixes tell
// them apart.
std::string NewId();

}  // namespace mailcell
