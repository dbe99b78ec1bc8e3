// Makes untrusted text safe for the place where it is shown.
#pragma once

#include <string>
#include <string_view>

namespace mailcell {

// True for a character that moves the cursor, starts an escape sequence, reorders text or hides.
// The joiners that Persian, Indic scripts and emoji need are not among them.
bool IsControlOrInvisible(char32_t code_point);

// Valid UTF-8 in which each such character is spelled out, as in <U+001B>. Keeps LF and tab.
std::string ForTerminal(std::string_view text);
// The same on one line: white space collapses to single spaces.
std::string ForTerminalLine(std::string_view text);

// Valid UTF-8 with LF line ends and no C0 or C1 control but LF and tab: text fit to be sent.
std::string WithoutControls(std::string_view text);

}  // namespace mailcell
