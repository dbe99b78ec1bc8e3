// What a mail's folder and flags say about it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "app/scan_input.h"
#include "base/mail/header_block.h"

namespace mailcell::app {

// IMAP servers spell folder names in modified UTF-7 (RFC 3501, 5.1.3).
std::string DecodeFolderName(std::string_view name);

bool LiesInSentFolder(const ScanInput& input);

enum class SetAside { kUnsent, kDeleted, kJunk };
constexpr auto NamesOf(SetAside) { return std::array{"unsent", "deleted", "junk"}; }

// Why a mail is no part of the correspondence, if it is not. Deleted mail and junk are part of it
// where their own folder or file was named. `by_team` if it would count as the team's own.
std::optional<SetAside> WhySetAside(const ScanInput& input, const mail::HeaderBlock& header,
                                    bool by_team);

}  // namespace mailcell::app
