// Tells mail from other files, and splits an mbox. Looks at line starts only, never into a body.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/mail/header_block.h"

namespace mailcell::mail {

// Without what editors and exporters put before a mail: a byte order mark and empty lines.
std::string_view WithoutLeadingNoise(std::string_view file);

// True if `file` begins with a header block that holds a field that mail has.
bool LooksLikeMail(std::string_view file);

// True for the container of an Outlook .msg file, which old Office documents share.
bool IsCompoundFile(std::string_view file);
// Empty for an Outlook file: the mail headers inside it are part of a body to the host (G2).
HeaderBlock HeaderOfFile(std::string_view file);

// The messages of an mbox without their `From ` lines, or the one message of any other file.
std::vector<std::string_view> SplitMbox(std::string_view file);
// Undoes the quoting of body lines that began with `From `.
std::string UnquoteMboxLines(std::string_view message);

}  // namespace mailcell::mail
